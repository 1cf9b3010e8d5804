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

from newsburst.sources.job import Job
from newsburst.sources.live.source import Deleted
from newsburst.sources.opening import decompressed, opened
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms import jetstream
from newsburst.sources.platforms.platform import NOT_A_POST, Record
from newsburst.sources.records import row_posts
from newsburst.sources.tally import Tally

# An account in one of these states is in technical trouble; its posts still stand.
_NOT_GONE = ("desynchronized", "throttled")
_CLOCK_SKEW_SECONDS = 300
_MAY_DELETE = re.compile(rb'"(?:delete|update|account|sync)"')


class Account(Record):
    active: bool = True
    status: str | None = None


class Payload(jetstream.Commit):
    account: Account | None = None
    sync: Record | None = None
    name: str | None = None


class Frame(Payload):
    time_us: int | None = None
    commit: jetstream.Commit | None = None
    payload: Payload | None = None
    error: str | None = None

    def seconds(self) -> float | None:
        """When the server first saw it."""
        return self.time_us / 1e6 if self.time_us else jetstream.seconds_of((self.payload or self).time)

    def deleted(self) -> Deleted | None:
        body = self.payload or self
        commit = self.commit or body
        # An edit takes back the words that were quoted, and a sync all that an account has written.
        if commit.operation in ("delete", "update") and commit.collection == jetstream.COLLECTION:
            return Deleted(frozenset([f"at://{body.did}/{jetstream.COLLECTION}/{commit.rkey}"]))
        is_gone = body.account and not body.account.active and body.account.status not in _NOT_GONE
        return Deleted(authors=frozenset([body.did])) if body.did and (is_gone or body.sync) else None


class Decoded(NamedTuple):
    posts: pl.DataFrame
    deleted: Deleted
    seconds: float | None
    """How far into the stream these frames reach."""
    error: str | None


_decode = msgspec.json.Decoder(Frame).decode


def frames_in(raws: Iterable[bytes], tally: Tally) -> Iterator[Frame]:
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
            if not isinstance(row, str):
                rows.append(row)
            elif row != NOT_A_POST:
                tally.reject(row)
            elif deleted := frame.deleted():
                deletions.append(deleted)
            else:
                error = frame.error or error
    posts = row_posts(rows, Job(ReadOptions(), tally))
    # The median, because an operator's import can override one frame's time.
    return Decoded(posts, Deleted.union(deletions), median_low(times[-3:]) if times else None, error)


def deletions_in(path: Path) -> Iterator[tuple[float, Deleted]]:
    """Those of a saved stream, each with its time."""
    with opened(path) as stream, suppress(EOFError):
        suspects = (line for line in decompressed(stream) if _MAY_DELETE.search(line))
        for frame in frames_in(suspects, Tally()):
            if deleted := frame.deleted():
                yield frame.seconds() or 0, deleted
