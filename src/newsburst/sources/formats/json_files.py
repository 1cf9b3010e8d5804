"""JSON Lines, arrays, and documents that wrap a list of records."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import chain, filterfalse, islice
from typing import Any

import polars as pl

from newsburst.sources.columns.names import names_posts
from newsburst.sources.formats.objects import wanted_fields
from newsburst.sources.job import NotPostsError, ReadJob
from newsburst.sources.opening import gathered, whole_lines
from newsburst.sources.platforms import telegram
from newsburst.sources.platforms.choice import choose_platform, names_own_text
from newsburst.sources.platforms.platform import Raws, decode_all
from newsburst.sources.records import platform_posts, record_posts, sample_of
from newsburst.sources.tally import Tally

_ARCHIVE_PART = re.compile(rb"\s*window\.YTD\.(\w+)")
# Telegram's export of a whole account has the deepest records.
_LEVELS = range(6)


def json_posts(head: bytes, blocks: Iterator[bytes], job: ReadJob) -> Iterator[pl.DataFrame]:
    """`blocks` is the whole file, and `head` its start."""
    # The archive's other parts hold private messages, deleted tweets and others' tweets that were liked.
    if (part := _ARCHIVE_PART.match(head)) and part[1] not in (b"tweet", b"tweets", b"community_tweet"):
        raise NotPostsError("this part of a Twitter archive holds no public tweets; give data/tweets.js.")
    level, sample = _layout(head, job)
    platform = choose_platform(sample)
    job = replace(job, may_withdraw=bool(platform and platform.withdraws))
    if not platform or level is not None:
        blocks = gathered(blocks)
    batches: Iterator[Raws]
    if level is None:
        job.origin.format, batches = "JSON Lines", whole_lines(blocks)
    else:
        from newsburst.sources.formats.chats import HOLDS_CHATS, public_messages
        from newsburst.sources.formats.outline import objects_at

        job.origin.format, typed = "JSON", platform is telegram.PLATFORM
        if not job.options.include_private and (typed or HOLDS_CHATS.search(head)):
            batches = public_messages(level, blocks, job.tally, typed)
        else:
            batches = objects_at(level, blocks, job.tally)
    if platform and not names_own_text(sample, job):
        job.origin.format = f"{platform.name} ({job.origin.format})"
        yield from platform_posts(batches, platform, job)
    else:
        decoded = (decode_all(batch, dict[str, Any], job.tally) for batch in batches)
        rows = (list(chain.from_iterable(map(_rows, batch))) if level == 0 else batch for batch in decoded)
        yield from record_posts(rows, platform, job)


def _layout(head: bytes, job: ReadJob) -> tuple[int | None, list[dict[str, Any]]]:
    """The level at which the records are, or None for one a line, and a sample of them."""
    lines = list(islice(filterfalse(bytes.isspace, BytesIO(head)), 100))
    objects = [
        line for line in lines if line.startswith(b"{") and line[-20:].rstrip().endswith((b"}", b"},"))
    ]
    by_line = sample_of(objects) if len(objects) >= max(len(lines) / 2, 2) else []
    if _holds_posts(by_line, job):
        return None, by_line
    from newsburst.sources.formats.outline import objects_at

    sample = cache(lambda level: sample_of(next(objects_at(level, [head], Tally()))))
    alone = None
    for level in _LEVELS:
        if _holds_posts(sample(level), job):
            # One object above many posts is their wrapper, though it may have a title and a date of its own.
            if len(sample(level)) > 1 or choose_platform(sample(level)):
                return level, sample(level)
            alone = level if alone is None else alone
    if alone is not None:
        return alone, sample(alone)
    if by_line or (len(sample(0)) == 1 and len(_rows(sample(0)[0])) > 1):
        return None if by_line else 0, []
    return max(_LEVELS[:3], key=lambda level: len(sample(level))), []


def _holds_posts(sample: list[dict[str, Any]], job: ReadJob) -> bool:
    names = [
        name for name, values in wanted_fields(sample, job) if {str, int, float} & set(map(type, values))
    ]
    return bool(choose_platform(sample)) or names_posts(names, job.options, job.need_time)


def _rows(record: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that pandas wrote as one object; any other record is one row."""
    columns, data = record.get("columns"), record.get("data")
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [dict(zip(map(str, columns), row, strict=False)) for row in data]
    if len(record) > 1 and all(isinstance(column, dict | list) for column in record.values()):
        cells = [list(column.values()) if isinstance(column, dict) else column for column in record.values()]
        if len(set(map(len, cells))) == 1:
            return [dict(zip(record, row, strict=True)) for row in zip(*cells, strict=True)]
    return [record]
