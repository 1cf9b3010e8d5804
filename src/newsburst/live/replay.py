"""Files as a source: sorted, and played in their own time as fast as they are taken."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from threading import Event
from zlib import crc32

import msgspec
import numpy as np
import polars as pl

from newsburst.live.wrong_years import last_right_time
from newsburst.model.posts import MICROSECOND, times_of
from newsburst.pipeline.ordering import in_time_order
from newsburst.sources.live.jetstream_frames import deletions_in
from newsburst.sources.live.source import Arrival, Deleted
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally, counted
from newsburst.sources.visibility import LABELLED

# Arrivals are cut at fixed times, so that a resumed replay meets each deletion where an unbroken one does.
STEP, STEP_WITH_DELETIONS = 600_000_000, 60_000_000
# An arrival costs as much as dozens of its posts. Beside another source, a long one would make that late.
FEWEST_POSTS_ALONE = 500
# With more new rows than this among those that were played, it is another input.
LATE_SHARE = 0.1

log = logging.getLogger("newsburst")


class ReplayCursor(msgspec.Struct):
    time: int
    """Every post up to this one has been played."""
    posts: int
    options: str
    mark: int | None = None
    """Of the last post, by which its file is known again."""


class Replay:
    name = "files"
    patience, has_past, head_start = float("inf"), True, float("inf")

    def __init__(
        self,
        paths: Sequence[str],
        reading: ReadOptions,
        options: str,
        window: timedelta,
        is_alone: bool = False,
    ) -> None:
        """A replay with other `options` is another replay."""
        self.tally, self.n_played_before = Tally(), 0
        self._paths, self._reading, self._options = paths, reading, options
        self._slack, self._n_late = window // MICROSECOND // 2, 0
        self._is_alone = is_alone

    def continues(self, cursor: str) -> bool:
        """Whether these files hold what was played and perhaps more, or only what came later."""
        place = msgspec.json.decode(cursor, type=ReplayCursor)
        if place.options != self._options:
            return False
        played, marks = 0, set[int]()
        for posts in self._posts(tally := Tally()):
            played += int((posts["time"].to_physical() <= place.time).sum())
            marks.update(map(_mark, posts["text"].filter(posts["time"].to_physical() == place.time)))
        if place.mark in marks and 0 < played - place.posts <= LATE_SHARE * played:
            self._n_late = played - place.posts
            return True
        # A file that has grown may have taken back some of what was played.
        return not played or 0 <= place.posts - played <= tally.skipped["deleted"] + tally.skipped[LABELLED]

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        done = msgspec.json.decode(cursor, type=ReplayCursor).time if cursor else None
        if done is not None and self._n_late:
            done -= self._slack  # The window still holds the rest of these posts, and drops their repeats.
            said = f"Since the last replay, {counted(self._n_late, 'row')} came late"
            log.warning("%s. Any more than half a window behind are read only with --restart.", said)
        played, deletions = 0, None
        for posts in self._posts(self.tally):
            if deletions is None:  # By now every file has been read, and its format is known.
                found = self._deletions()
                step = STEP_WITH_DELETIONS if found else STEP
                fewest = FEWEST_POSTS_ALONE if self._is_alone and not found else 1
                deletions = deque(one for one in found if done is None or one[0] * 1e6 > done)
            old = 0 if done is None else int((posts["time"].to_physical() <= done).sum())
            self.n_played_before += old
            played += old
            for part in _cut(posts[old:], step, fewest):
                last, played = part["time"].to_physical()[-1], played + len(part)
                due = []
                while deletions and deletions[0][0] * 1e6 <= last:
                    due.append(deletions.popleft()[1])
                reached = ReplayCursor(last, played, self._options, _mark(part["text"][-1]))
                place = msgspec.json.encode(reached).decode()
                yield Arrival(part, Deleted.union(due), place, backlog=True, ordered=True)
        yield Arrival(deleted=Deleted.union([deleted for _, deleted in deletions or ()]))

    def _posts(self, tally: Tally) -> Iterator[pl.DataFrame]:
        """In time order, without those of a wrong year."""
        times, limit = [], None

        def noted(posts: pl.DataFrame) -> pl.DataFrame:
            times.append(times_of(posts))
            return posts

        for posts in in_time_order(map(noted, read_posts(self._paths, self._reading, tally))):
            limit = last_right_time(np.concatenate(times)) if limit is None else limit
            right = int((posts["time"].to_physical() <= limit).sum())
            if right < len(posts):
                tally.skipped["future-dated"] += len(posts) - right
            yield posts[:right]

    def _deletions(self) -> list[tuple[float, Deleted]]:
        paths = [Path(origin.name) for origin in self.tally.origins if "Jetstream" in origin.format]
        found = (deletion for path in paths if path.is_file() for deletion in deletions_in(path))
        return sorted(found, key=lambda deletion: deletion[0])


def _mark(text: str) -> int:
    return crc32(text.encode())


def _cut(posts: pl.DataFrame, step: int, fewest: int) -> Iterator[pl.DataFrame]:
    steps, first = times_of(posts) // step, 0
    while first < len(posts):
        stop = int(steps.searchsorted(steps[min(first + fewest, len(posts)) - 1], "right"))
        yield posts[first:stop]
        first = stop
