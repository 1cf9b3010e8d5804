"""Records that are already in memory, from a file's block or a live feed, as a table of posts."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from typing import Any

import polars as pl

from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.finish import finish
from newsburst.sources.formats.objects import table_of_records
from newsburst.sources.job import Job, NotPostsError
from newsburst.sources.limits import MIB
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms.choice import choose_platform
from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Raws, Row, decode_all, table_of_rows
from newsburst.sources.tables import posts_from_tables
from newsburst.sources.tally import Tally
from newsburst.sources.times import TimeReader

_SAMPLE_RECORDS = 100
_TABLE_ROWS, _TABLE_BLOCKS = 20_000, 64


def posts_from_json(
    raws: list[bytes], options: ReadOptions, tally: Tally, platform: Platform | None = None
) -> pl.DataFrame:
    """Each item is one JSON object. Those that are no posts are counted, so the table may be empty."""
    job = Job(options, tally)
    if platform := platform or choose_platform(sample_of(raws), job):
        return pl.concat(platform_posts([raws], platform, job))
    if records := decode_all(raws, dict[str, Any], tally):
        with suppress(NotPostsError):
            return pl.concat(posts_from_tables([table_of_records(records, job)], job))
    tally.reject(NOT_A_POST, len(records))
    return POST_SCHEMA.to_frame()


def posts_from_feed(data: bytes, tally: Tally, seen: datetime | None = None) -> pl.DataFrame:
    """Items without a date take the time `seen`, if there is one."""
    from newsburst.sources.formats.feed import feed_rows

    return row_posts(list(feed_rows(data, seen.isoformat() if seen else None)), Job(ReadOptions(), tally))


def dict_posts(batches: Iterator[list[Mapping[Any, Any]]], job: Job) -> Iterator[pl.DataFrame]:
    """Dicts from a platform's client library are read as that platform's files are."""
    first = next(batches)
    batches = chain([first], batches)
    if platform := choose_platform([dict(record) for record in first[:_SAMPLE_RECORDS]], job):
        encode = json.JSONEncoder(default=str, skipkeys=True).encode
        raws = ([encode(dict(record)).encode() for record in batch] for batch in batches)
        return platform_posts(raws, platform, job)
    return posts_from_tables((table_of_records(batch, job) for batch in batches), job)


def platform_posts(batches: Iterable[Raws], platform: Platform, job: Job) -> Iterator[pl.DataFrame]:
    """A block of tweets makes few posts, so several are gathered into one table."""
    rows = []
    for number, raws in enumerate(batches, 1):
        for record in decode_all(raws, platform.record, job.tally):
            for row in platform.rows(record):
                if isinstance(row, str):
                    job.tally.reject(row)
                else:
                    rows.append(row)
        if len(rows) >= _TABLE_ROWS or number % _TABLE_BLOCKS == 0:
            yield row_posts(rows, job)
            rows = []
    yield row_posts(rows, job)


def row_posts(rows: list[Row], job: Job) -> pl.DataFrame:
    return finish(table_of_rows(rows), TimeReader(job.options.tz, job.options.date_order), job)


def sample_of(raws: Iterable[bytes]) -> list[dict[str, Any]]:
    first, size = [], 0
    for raw in islice(raws, _SAMPLE_RECORDS):
        first.append(raw)
        size += len(raw)
        if size > MIB / 4 and len(first) > 1:
            break
    return decode_all(first, dict[str, Any], Tally())
