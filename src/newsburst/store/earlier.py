"""The events of earlier runs whose posts this run is reading, and how far it has recomputed each."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
from msgspec import Struct, json

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.model.posts import times_of
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.events import from_row
from newsburst.store.marks import SECOND, among, evidence_marks, from_blob, marks_of, to_blob

# The settings that give other events for the same posts.
METHOD = ("window", "tz", "preset", "lang", "frames", "anchors", "background", "filter", "stage")
# A later export lacks the posts that were deleted since: one of an event's, or one in so many.
DELETED = 20


class Extent(Struct):
    """What a run has read, in microseconds. A watch that carries on counts from the first of its runs."""

    first_run: int = 0
    n_posts: int = 0
    first: int = 2**62
    last: int = -(2**62)


class PostsRead:
    """The posts at hand. Some may have been at hand before; the others move `extent` on."""

    def __init__(self, posts: pl.DataFrame, extent: Extent) -> None:
        self.posts, self.extent = posts, extent
        self.times = np.sort(times_of(posts))
        self._before = extent.n_posts - int(self.times.searchsorted(extent.last, side="right"))
        if len(posts):
            extent.n_posts = self._before + len(posts)
            extent.first = min(extent.first, int(self.times[0]))
            extent.last = max(extent.last, int(self.times[-1]))

    @cached_property
    def marks(self) -> Ints:
        return np.sort(marks_of(self.posts))

    @cached_property
    def ids(self) -> set[str]:
        return set(self.posts["id"])

    def past(self, marks: Ints) -> int:
        """How many posts the run read before these."""
        return self._before + int(self.times.searchsorted(marks[0] // SECOND * 10**6))


class Progress(Struct):
    shift: int
    """Seconds. Under another --tz, a time that names no zone is another moment."""
    knows_as_much: bool
    """Whether this run's verdict rests on as long a past."""
    has_other_method: bool
    unread: bytes
    unread_ids: list[str]
    """Of an event that is known only by its evidence."""
    retold: bytes = b""
    """Its marks that are in kept events of this run."""
    retold_in: str | None = None
    has_heir: bool = False


@dataclass
class Earlier:
    event: Event
    marks: Ints
    is_sample: bool
    is_labelled: bool
    progress: Progress

    @property
    def window(self) -> tuple[float, float]:
        shift = self.progress.shift
        return self.event.window_start.timestamp() + shift, self.event.window_end.timestamp() + shift

    def shares_window(self, event: Event) -> bool:
        return self.window == (event.window_start.timestamp(), event.window_end.timestamp())

    def is_inherited_by(self, event: Event, extent: Extent) -> bool:
        """A rejection with less of a past is no verdict on it, and a larger event must not wait for good."""
        progress = self.progress
        if event.kept != self.event.kept and not (
            self.shares_window(event) and (event.kept or progress.knows_as_much)
        ):
            return False
        lacking = from_blob(progress.unread) // SECOND <= extent.last // 10**6
        is_stuck = lacking.any() and not self.gives_way_to(event, extent)
        return not progress.has_heir and not (is_stuck and event.n_posts > self.event.n_posts)

    def goes_on_in(self, event: Event) -> bool:
        """Whether it lends its story. Two events of one window that were once taken for one are two."""
        is_split = self.progress.has_heir and self.progress.knows_as_much and self.shares_window(event)
        return event.kept and self.event.kept and not is_split

    def read(self, reading: PostsRead) -> None:
        unread = from_blob(self.progress.unread)
        self.progress.unread = to_blob(unread[~among(unread, reading.marks)])
        if self.progress.unread_ids:
            self.progress.unread_ids = list(set(self.progress.unread_ids) - reading.ids)

    def retell(self, marks: Ints, story_id: str) -> None:
        retold = np.union1d(from_blob(self.progress.retold), self.marks[among(self.marks, marks)])
        self.progress.retold, self.progress.retold_in = to_blob(retold), self.progress.retold_in or story_id

    def gives_way_to(self, heir: Event, extent: Extent) -> bool:
        """Whether the run has read its posts, but for a few from the middle of its input."""
        unread = from_blob(self.progress.unread) // SECOND
        if self.is_sample:
            return not len(unread) and (not self.progress.unread_ids or heir.n_posts >= self.event.n_posts)
        inside = (unread > extent.first // 10**6) & (unread < extent.last // 10**6)
        return bool(inside.all()) and len(unread) <= max(1, len(self.marks) // DELETED)

    @property
    def is_withdrawn(self) -> bool:
        """Whether it goes without an heir. More posts alone never take a story away."""
        progress = self.progress
        if progress.unread or progress.unread_ids or not progress.knows_as_much:
            return False
        if progress.has_heir or self.is_labelled:
            return False
        is_retold = 2 * len(from_blob(progress.retold)) >= len(self.marks)
        return is_retold or progress.has_other_method or not self.event.kept


class EarlierRuns:
    """Those of the same kind: `detect` and `watch` never replace each other's events."""

    def __init__(self, store: Store, run: int) -> None:
        self._sql = store.sql
        rows = self._sql.execute(
            "SELECT id, settings FROM runs WHERE kind = (SELECT kind FROM runs WHERE id = ?)", [run]
        )
        self._settings = {id: json.decode(settings) for id, settings in rows}
        self._own = self._settings.pop(run)
        self._first_ends: dict[int, float] = {}

    def met(self, reading: PostsRead, open: dict[str, Progress], since: float) -> list[Earlier]:
        """The events that are `open`, and those with a post at hand. Nothing was judged before `since`."""
        found = {
            event.id: Earlier(
                event, marks + open[event.id].shift * SECOND, past is None, labelled, open[event.id]
            )
            for event, marks, past, _, labelled in self._events(f"id IN {LISTED}", to_json(list(open)))
        }
        for shift, runs in self.shifts(reading):
            for event, marks, past, run, labelled in self._events(
                f"serial IN (SELECT serial FROM events WHERE window_end > ? AND +window_start <= ? "
                f"AND +run IN {LISTED})",
                *(reading.times[0] / 1e6 - shift, reading.times[-1] / 1e6 - shift, to_json(runs)),
            ):
                marks = marks + shift * SECOND
                if event.id in found or not among(marks, reading.marks).any():
                    continue
                is_other = any(self._settings[run].get(name) != self._own.get(name) for name in METHOD)
                if past is None:
                    as_much = is_other and reading.extent.first / 1e6 < self._first_end(run) + shift
                else:
                    as_much = reading.past(marks) >= past
                as_much = as_much and int(marks[0]) // SECOND >= since
                ids = event.post_ids if past is None else []
                progress = Progress(shift, as_much, is_other, to_blob(marks), ids)
                found[event.id] = Earlier(event, marks, past is None, labelled, progress)
        for earlier in found.values():
            earlier.read(reading)
        return list(found.values())

    def shifts(self, reading: PostsRead) -> list[tuple[int, list[int]]]:
        """By how many seconds the times of which runs may differ from this run's."""
        runs = [run for run in self._settings if run < reading.extent.first_run]
        if not (runs and len(reading.times)):
            return []
        shifts, moment = {0: runs}, int(reading.times[0]) // 10**6
        own = _offset(self._own.get("tz", "UTC"), moment)
        for run in runs:
            if shift := _offset(self._settings[run].get("tz", "UTC"), moment) - own:
                shifts.setdefault(shift, []).append(run)
        return list(shifts.items())

    def _events(self, chosen: str, *values: object) -> Iterator[tuple[Event, Ints, int | None, int, bool]]:
        rows = self._sql.execute(
            "SELECT body, iif(posts IS NULL OR kept, post_ids, NULL), posts, past, run, "
            "id IN (SELECT event_id FROM labels) FROM events LEFT JOIN marks ON event = serial "
            f"WHERE {chosen}",
            values,
        )
        for body, post_ids, posts, past, run, labelled in rows.fetchall():
            event = from_row(body, post_ids)
            yield event, from_blob(posts) if posts else evidence_marks(event), past, run, bool(labelled)

    def _first_end(self, run: int) -> float:
        if run not in self._first_ends:
            [(self._first_ends[run],)] = self._sql.execute(
                "SELECT min(window_end) FROM events WHERE run = ?", [run]
            )
        return self._first_ends[run]


def _offset(zone: str, second: int) -> int:
    offset = datetime.fromtimestamp(second, ZoneInfo(zone)).utcoffset()
    return int(offset.total_seconds()) if offset else 0
