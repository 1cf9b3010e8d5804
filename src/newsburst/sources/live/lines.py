"""JSON Lines from standard input or a pipe, as they come."""

from collections.abc import Iterator
from dataclasses import replace
from threading import Event
from typing import Any

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.sources.dates.order import AmbiguousDateError
from newsburst.sources.job import Pending
from newsburst.sources.limits import MIB
from newsburst.sources.live.jetstream_frames import decode, frames_in
from newsburst.sources.live.source import Arrival, Deleted
from newsburst.sources.opening import opened, whole_lines
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms import jetstream
from newsburst.sources.platforms.choice import choose_platform
from newsburst.sources.records import posts_from_json, sample_of
from newsburst.sources.tally import Tally
from newsburst.sources.visibility import PRIVATE

# So many rows without one post mean another format, not a bad patch.
HOPELESS_ROWS = 5000


class Lines:
    patience, has_past, head_start = 600.0, False, 0.0

    def __init__(self, path: str, options: ReadOptions) -> None:
        self.name, self.tally = "standard input" if path == "-" else path, Tally()
        self._path, self._options = path, options

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        found = False
        for lines in self._blocks():
            arrival = self._arrival(lines)
            found = found or bool(arrival or self.tally.skipped[PRIVATE])
            if not found and self.tally.rows >= HOPELESS_ROWS:
                break
            yield arrival
        if self.tally.rows and not found:
            raise NewsburstError(
                f"no line makes a post ({self.tally.reasons()}); send one JSON object a line, in UTF-8, "
                "with a time and a text, or name a file of any other format"
            )

    def _blocks(self) -> Iterator[list[bytes]]:
        with opened(self._path) as stream:
            # A thread that waits inside the buffer would hold its lock when the program ends.
            raw: Any = stream.raw
            for run in whole_lines(iter(lambda: raw.read(MIB) or b"", b"")):
                yield [line for line in bytes(run).split(b"\n") if line.strip()]

    def _arrival(self, lines: list[bytes]) -> Arrival:
        try:
            if not self._options.text_column and choose_platform(sample_of(lines)) is jetstream.PLATFORM:
                return decode(frames_in(lines, self.tally), self.tally).arrival
            posts = posts_from_json(lines, self._options, tally := Tally(), pending := Pending())
        except AmbiguousDateError:
            raise
        except NewsburstError:
            # What would stop the reading of a file costs a stream only the line at fault.
            if len(lines) == 1:
                self.tally.reject("unreadable")
                return Arrival()
            middle = len(lines) // 2
            halves = self._arrival(lines[:middle]), self._arrival(lines[middle:])
            # In the order of the lines, by which the clock tells a wrong date.
            return replace(Arrival.union(halves), posts=pl.concat(half.posts for half in halves))
        self.tally.rows += tally.rows
        self.tally.skipped += tally.skipped
        return Arrival(posts, Deleted.by(pending.withdrawals.in_force()))
