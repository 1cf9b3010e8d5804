"""Parquet."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from newsburst.sources.limits import MIB
from newsburst.sources.tally import Tally

_BATCH_BYTES, _BATCH_ROWS = 32 * MIB, 500_000


def parquet_tables(path: Path, tally: Tally, size: int) -> Iterator[pl.LazyFrame]:
    """Slices of the file, which move the tally's progress by `size` bytes in all."""
    table = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
    rows = table.select(pl.len()).collect().item()
    step = min(max(rows * _BATCH_BYTES // path.stat().st_size, 1), _BATCH_ROWS)
    for start in range(0, rows, step):
        tally.bytes_done += size * min(step, rows - start) // rows
        yield table.slice(start, step)
