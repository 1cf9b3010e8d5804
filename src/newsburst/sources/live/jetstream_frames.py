"""Jetstream frames of either version as posts, edits, deletions and a place in the stream."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import msgspec

from newsburst.sources.job import ReadJob
from newsburst.sources.live.source import Arrival, Deleted
from newsburst.sources.opening import decompressed, opened
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms import jetstream
from newsburst.sources.platforms.jetstream import JetstreamMessage
from newsburst.sources.platforms.platform import NOT_A_POST, Reading, Row
from newsburst.sources.records import row_posts
from newsburst.sources.tally import Tally
from newsburst.sources.visibility import LABELLED
from newsburst.sources.withdrawals import Withdrawal

_CLOCK_SKEW_SECONDS = 300
_MAY_DELETE = re.compile(rb'"(?:delete|update|account|sync|app.bsky.actor.profile)"')


class Decoded(NamedTuple):
    arrival: Arrival
    opt_outs: dict[str, bool]
    """For each author whose profile changed, whether it now hides their posts."""
    seconds: float | None
    """How far into the stream these frames reach."""
    seq: int | None
    error: str | None


_decode = msgspec.json.Decoder(JetstreamMessage).decode


def frames_in(raws: Iterable[bytes], tally: Tally) -> Iterator[JetstreamMessage]:
    for raw in raws:
        try:
            yield _decode(raw)
        except (ValueError, RecursionError):
            tally.reject("with a malformed frame")


def decode(frames: Iterable[JetstreamMessage], tally: Tally) -> Decoded:
    rows, gone_authors, opt_outs, times, seq, error = [], set[str](), {}, [], None, None
    versions: dict[str | None, Reading | None] = {}  # The latest of each post that was edited or deleted.
    latest = time.time() + _CLOCK_SKEW_SECONDS
    for frame in frames:
        seen, seq, error = frame.seconds(), (frame.payload or frame).seq or seq, frame.error or error
        if seen is not None and 0 < seen < latest:
            times.append(seen)
        for row in jetstream.PLATFORM.rows(frame):
            if isinstance(row, Row) and row.id in versions:  # Some apps edit by deleting and posting again.
                versions[row.id] = row
            elif isinstance(row, Row):
                rows.append(row)
            elif isinstance(row, str) and row != NOT_A_POST:
                tally.reject(row)
            else:
                deleted = _deleted(frame)
                gone_authors |= deleted.authors
                versions |= dict.fromkeys(deleted.ids, frame.edited())
                if isinstance(row, Withdrawal) and row.reason == LABELLED:
                    opt_outs[row.value] = row.in_force
    job = ReadJob(ReadOptions(), tally)
    arrival = Arrival(row_posts(rows, job), Deleted(authors=frozenset(gone_authors)))
    edits = [row for row in versions.values() if isinstance(row, Row)]
    arrival = arrival.with_edits(filter(None, versions), row_posts(edits, job) if edits else arrival.edits)
    # The median, because an operator's import can override one frame's time.
    return Decoded(arrival, opt_outs, median_low(times[-3:]) if times else None, seq, error)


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
