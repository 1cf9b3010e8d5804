import errno
from unittest.mock import patch

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import newsburst
from newsburst.evaluation.generator import Stream
from newsburst.model.errors import NewsburstError
from newsburst.model.posts import conform
from newsburst.pipeline import ordering

POSTS = st.lists(st.tuples(st.integers(-3, 12), st.sampled_from("abc"), st.sampled_from(["x", "y" * 40])))


def small_memory(size, chunk, runs):
    return patch.multiple(
        ordering,
        BYTES_IN_MEMORY=size,
        RUN_BYTES=size,
        CHUNK_BYTES=chunk,
        BATCH_ROWS=chunk // 20 + 1,
        MOST_RUNS=runs,
    )


def table(rows):
    return conform(pl.DataFrame(rows, {"time": pl.Int64, "id": pl.String, "text": pl.String}, orient="row"))


@settings(max_examples=30)
@given(st.lists(POSTS, max_size=6), st.sampled_from([1, 400, 10**6]), st.sampled_from([2, 9]))
def test_order_is_the_same_on_disk_and_equal_times_stay_together(batches, memory, runs):
    with small_memory(memory, 100, runs):
        found = list(ordering.in_time_order(map(table, batches)))
    rows = [batch.select(pl.col("time").to_physical(), "id", "text").rows() for batch in found]
    assert [row for batch in rows for row in batch] == sorted(row for batch in batches for row in batch)
    times = [time for batch in rows for time in {row[0] for row in batch}]
    assert len(times) == len(set(times))


def test_every_batch_has_the_columns_of_every_input():
    early = table([(time, "a", "x") for time in range(30)]).with_columns(pl.lit(1).alias("input.n"))
    late = table([(99, "b", "y")]).with_columns(pl.lit("one").alias("input.n"), pl.lit(2).alias("input.m"))
    [expected] = ordering.in_time_order([late, early])
    with small_memory(1, 1, 9):
        found = list(ordering.in_time_order([late, early]))
    assert len(found) > 1 and pl.concat(found).equals(expected)


def test_a_shuffled_archive_on_disk_gives_the_events_of_the_sorted_one():
    posts = Stream(days=5, posts_per_day=600).posts()
    expected = newsburst.detect(posts)
    shuffled = pl.concat([posts, posts[::7]]).sample(fraction=1, shuffle=True, seed=1)
    with small_memory(20_000, 5_000, 4):
        found = newsburst.detect(list(shuffled.iter_slices(300)))
    assert list(found) == list(expected) != []
    assert found.tally.skipped["duplicate"] == len(posts[::7])


def test_a_full_disk_names_the_remedy():
    full = OSError(errno.ENOSPC, "No space left on device")
    with small_memory(1, 1, 2), patch.object(ordering, "_write", side_effect=full):  # noqa: SIM117
        with pytest.raises(NewsburstError, match="set TMPDIR"):
            list(ordering.in_time_order([table([(1, "a", "x")])]))
