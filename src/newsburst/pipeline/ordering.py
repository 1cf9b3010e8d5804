"""Putting posts in time order."""

from collections.abc import Iterable, Iterator

import polars as pl

# Past the time, the order only has to be the same for every order of the input.
ORDER = ("time", "id", "text", "author", "link")


def in_time_order(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Sorted batches. Posts with equal times are in the same one."""
    if held := list(batches):
        yield pl.concat(held, how="diagonal_relaxed").sort(ORDER, nulls_last=True).rechunk()
