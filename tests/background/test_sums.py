import io
from collections import Counter
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from newsburst.background import sums

KEYS = st.one_of(st.integers(0, 2**64 - 1), st.sampled_from([0, 2**56 - 1, 2**56, 2**63, 2**64 - 1]))


@given(
    st.lists(st.lists(st.tuples(KEYS, st.integers(0, 99))), min_size=1, max_size=6),
    st.sampled_from([1, 90, 10**6]),
)
def test_sums_are_the_same_in_memory_and_on_disk(batches, bytes_in_memory):
    expected = Counter()
    with patch.object(sums, "BYTES_IN_MEMORY", bytes_in_memory):
        totals = sums.Sums(io.BytesIO())
        for batch in batches:
            rows = np.array(batch, np.uint64).reshape(-1, 2)
            totals.add(rows[:, 0], rows[:, 1:])
            for key, value in batch:
                expected[key] += value
        keys, values = map(np.concatenate, zip(*totals.parts(), strict=True))
    assert list(zip(keys.tolist(), values[:, 0].tolist(), strict=True)) == sorted(expected.items())
