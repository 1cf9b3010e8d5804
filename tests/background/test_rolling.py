import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from newsburst.background.counts import Counts
from newsburst.background.rolling import RECENT, Background


def counts_of(bucket):
    keys = np.array(list(bucket), np.uint64)
    values = np.array([[n, 2 * n] for n in bucket.values()], np.int64).reshape(-1, 2)
    return Counts(keys, values, np.array([sum(bucket.values())]))


@given(st.lists(st.dictionaries(st.integers(1, 60), st.integers(1, 9)), max_size=25))
def test_the_past_is_the_sum_of_the_last_buckets(buckets):
    background = Background(memory=5)
    for now, bucket in enumerate(buckets):
        past = background.past(counts_of(bucket))
        for found, span in (past.whole, 5), (past.recent, RECENT):
            earlier = buckets[max(0, now - span) : now]
            assert found.values[:, 0].tolist() == [sum(old.get(key, 0) for old in earlier) for key in bucket]
            assert found.totals.tolist() == [sum(sum(old.values()) for old in earlier)]
        assert np.array_equal(past.whole.values[:, 1], 2 * past.whole.values[:, 0])
        background.add(counts_of(bucket))


def test_pruning_keeps_or_drops_equal_rows_together():
    assert counts_of({1: 5, 2: 3, 3: 3, 4: 9}).pruned(0, most=3).keys.tolist() == [1, 4]
