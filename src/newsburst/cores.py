"""Spreading one large window's rows over this machine's cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PART = 32_768
"""Fixed, so that no result depends on the number of cores."""


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def across_cores(work: Callable[[slice], Result], n_rows: int, cost: int = 1) -> list[Result]:
    """`work` for each part of the rows, in order. It gains only as far as it runs in kernels.

    `cost` is that of a row, against tokenising a post.
    """
    size = max(PART // cost, 1)
    if n_rows <= size:
        return [work(slice(0, n_rows))]
    parts = (slice(at, min(at + size, n_rows)) for at in range(0, n_rows, size))
    return each_across_cores(work, parts, n_rows * cost)


def each_across_cores(work: Callable[[Item], Result], items: Iterable[Item], n_rows: int) -> list[Result]:
    """`work` for each item, in order, and side by side if that is for many rows."""
    if n_rows <= PART:
        return list(map(work, items))
    with ThreadPoolExecutor(count_cores()) as pool:
        return list(pool.map(work, items))
