"""Whatever the user has, as batches of posts."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from newsburst.model.posts import INPUT_PREFIX, conform
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Tally


def read_posts(inputs: Any, options: ReadOptions, tally: Tally) -> Iterator[pl.DataFrame]:
    for table in _tables(inputs):
        if options.keep_input:
            table = table.with_columns(pl.all().name.prefix(INPUT_PREFIX))
        if table["time"].dtype == pl.String:
            table = table.with_columns(pl.col("time").str.to_datetime(time_zone="UTC"))
        if "id" not in table.columns:
            contents = table.select(pl.concat_str("time", "text")).to_series()
            table = table.with_columns(
                id=pl.Series([hashlib.sha1(c.encode()).hexdigest()[:16] for c in contents])
            )
        tally.rows += len(table)
        yield conform(table)


def _tables(inputs: Any) -> Iterator[pl.DataFrame]:
    if isinstance(inputs, pl.DataFrame):
        yield inputs
    elif isinstance(inputs, str | os.PathLike):
        path = Path(inputs)
        if inputs == "-":
            yield pl.read_ndjson(io.BytesIO(sys.stdin.buffer.read()))
        elif path.is_dir():
            yield from _tables(sorted(path.iterdir()))
        else:
            yield {".parquet": pl.read_parquet, ".csv": pl.read_csv}.get(path.suffix, pl.read_ndjson)(path)
    elif hasattr(inputs, "iloc"):
        yield pl.DataFrame(inputs.to_dict("list"))
    elif (items := list(inputs)) and isinstance(items[0], dict):
        yield pl.DataFrame(items)
    else:
        for item in items:
            yield from _tables(item)
