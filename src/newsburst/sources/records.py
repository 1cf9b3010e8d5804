"""Records that are already in memory, from a file's block or a live feed, as a table of posts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import polars as pl

from newsburst.model.posts import POST_SCHEMA, TITLE
from newsburst.sources.finish import finish
from newsburst.sources.formats.objects import cell_text, table_of_records
from newsburst.sources.job import NotPostsError, Pending, ReadJob
from newsburst.sources.limits import MIB
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms.choice import choose_platform, names_own_text
from newsburst.sources.platforms.platform import (
    NOT_A_POST,
    Platform,
    Raws,
    Reading,
    Row,
    decode_all,
    table_of_rows,
)
from newsburst.sources.tables import posts_from_tables, waiting_posts
from newsburst.sources.tally import Tally
from newsburst.sources.times import TimeReader
from newsburst.sources.visibility import LABELLED, PRIVATE
from newsburst.sources.withdrawals import Withdrawal

_SAMPLE_RECORDS = 100
_TABLE_ROWS, _TABLE_BLOCKS = 20_000, 64
_encode = json.JSONEncoder(default=cell_text, skipkeys=True).encode


def posts_from_json(raws: list[bytes], options: ReadOptions, tally: Tally, pending: Pending) -> pl.DataFrame:
    """Each item is one JSON object. Those that are no posts are counted, so the table may be empty.

    What they take back is only noted, in `pending`: a stream's earlier posts are elsewhere by now.
    """
    job, sample = ReadJob(options, tally, pending=pending), sample_of(raws)
    platform = choose_platform(sample)
    if platform and not names_own_text(sample, job):
        return pl.concat(platform_posts([raws], platform, job))
    records = decode_all(raws, dict[str, Any], job.tally)
    try:
        batches = [*record_posts([records], platform, job), *waiting_posts(job)]
    except NotPostsError:
        job.tally.reject(NOT_A_POST, len(records))
        batches = []
    return pl.concat(batches) if batches else POST_SCHEMA.to_frame()


def dict_posts(batches: Iterator[list[Mapping[Any, Any]]], job: ReadJob) -> Iterator[pl.DataFrame]:
    """Dicts from a platform's client library are read as that platform's files are."""
    first = next(batches)
    batches = chain([first], batches)
    sample = [dict(record) for record in first[:_SAMPLE_RECORDS]]
    platform = choose_platform(sample)
    job = replace(job, may_withdraw=bool(platform and platform.withdraws))
    if platform and not names_own_text(sample, job):
        return platform_posts(([_encoded(record) for record in batch] for batch in batches), platform, job)
    return record_posts(batches, platform, job)


def record_posts(
    batches: Iterable[Sequence[Mapping[Any, Any]]], platform: Platform | None, job: ReadJob
) -> Iterator[pl.DataFrame]:
    """Records as a table. If they are a platform's, it still says which of them may be shown."""
    if platform:
        batches = (list(_screened(batch, platform, job)) for batch in batches)
    return posts_from_tables((table_of_records(batch, job) for batch in batches if batch), job)


def platform_posts(batches: Iterable[Raws], platform: Platform, job: ReadJob) -> Iterator[pl.DataFrame]:
    """A block of tweets makes few posts, so several are gathered into one table."""
    rows = []
    for number, raws in enumerate(batches, 1):
        records = decode_all(raws, platform.record, job.tally)
        rows += admitted(chain.from_iterable(map(platform.rows, records)), job)
        if len(rows) >= _TABLE_ROWS or number % _TABLE_BLOCKS == 0:
            yield row_posts(rows, job)
            rows = []
    yield row_posts(rows, job)


def admitted(readings: Iterable[Reading], job: ReadJob) -> list[Row]:
    """The posts that may be read. All else is counted."""
    rows = []
    for reading in readings:
        if isinstance(reading, str):
            job.tally.reject(reading)
        elif isinstance(reading, Withdrawal):
            job.tally.reject(NOT_A_POST)
            job.pending.withdrawals.add(reading)
        elif reading.private and not job.options.include_private:
            job.tally.reject(PRIVATE)
        else:
            rows.append(reading)
    return rows


def _screened(
    records: Iterable[Mapping[Any, Any]], platform: Platform, job: ReadJob
) -> Iterator[Mapping[Any, Any]]:
    for record in records:
        decoded = decode_all([_encoded(record)], platform.record, Tally())
        reading = next(chain.from_iterable(map(platform.rows, decoded)), NOT_A_POST)
        if isinstance(reading, str) and reading not in (LABELLED, "deleted"):
            yield record
            continue
        for row in admitted([reading], job):
            # A withdrawal names a post or its author as the platform's reader does.
            yield {"uri": row.id, "author": row.author, **record} if "id" not in record else record


def _encoded(record: Mapping[Any, Any]) -> bytes:
    return _encode(dict(record)).encode()


def row_posts(rows: Sequence[Row], job: ReadJob) -> pl.DataFrame:
    table = table_of_rows(rows)
    if job.document:
        table = table.with_columns(pl.Series(TITLE, [row.title for row in rows], pl.String))
    return finish(table, TimeReader(job.options.tz, job.options.date_order), job)


def sample_of(raws: Iterable[bytes]) -> list[dict[str, Any]]:
    first, size = [], 0
    for raw in islice(raws, _SAMPLE_RECORDS):
        first.append(raw)
        size += len(raw)
        if size > MIB / 4 and len(first) > 1:
            break
    return decode_all(first, dict[str, Any], Tally())
