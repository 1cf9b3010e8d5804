"""Jetstream frames of either version as posts, deletions and a place in the stream."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import msgspec
import polars as pl

from newsburst.sources.job import ReadJob
from newsburst.sources.live.source import Deleted
from newsburst.sources.opening import decompressed, opened
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms import jetstream
from newsburst.sources.platforms.jetstream import JetstreamMessage
from newsburst.sources.platforms.platform import NOT_A_POST, Row
from newsburst.sources.records import row_posts
from newsburst.sources.tally import Tally

_CLOCK_SKEW_SECONDS = 300
_MAY_DELETE = re.compile(rb'"(?:delete|update|account|sync|app.bsky.actor.profile)"')


class Decoded(NamedTuple):
    posts: pl.DataFrame
    deleted: Deleted
    seconds: float | None
    """How far into the stream these frames reach."""
    error: str | None


_decode = msgspec.json.Decoder(JetstreamMessage).decode


def frames_in(raws: Iterable[bytes], tally: Tally) -> Iterator[JetstreamMessage]:
    for raw in raws:
        try:
            yield _decode(raw)
        except (ValueError, RecursionError):
            tally.reject("with a malformed frame")


def decode(raws: Iterable[bytes], tally: Tally) -> Decoded:
    rows, deletions, times, error = [], [], [], None
    latest = time.time() + _CLOCK_SKEW_SECONDS
    for frame in frames_in(raws, tally):
        seen = frame.seconds()
        if seen is not None and 0 < seen < latest:
            times.append(seen)
        for row in jetstream.PLATFORM.rows(frame):
            if isinstance(row, Row):
                rows.append(row)
            elif isinstance(row, str) and row != NOT_A_POST:
                tally.reject(row)
            elif deleted := _deleted(frame):
                deletions.append(deleted)
            else:
                error = frame.error or error
    posts = row_posts(rows, ReadJob(ReadOptions(), tally))
    # The median, because an operator's import can override one frame's time.
    return Decoded(posts, Deleted.union(deletions), median_low(times[-3:]) if times else None, error)


def _deleted(frame: JetstreamMessage) -> Deleted:
    body = frame.payload or frame
    if body.did and body.sync:  # It takes back all that the account has written so far.
        return Deleted(authors=frozenset([body.did]))
    return Deleted.by(filter(None, [frame.withdrawal()]))


def deletions_in(path: Path) -> Iterator[tuple[float, Deleted]]:
    """Those of a saved stream, each with its time."""
    with opened(path) as stream, suppress(EOFError):
        suspects = (line for line in decompressed(stream) if _MAY_DELETE.search(line))
        for frame in frames_in(suspects, Tally()):
            if deleted := _deleted(frame):
                yield frame.seconds() or 0, deleted
