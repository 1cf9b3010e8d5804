"""Saving a run's steps in place of what earlier runs found in the same posts.

An heir is written once the run has read the posts of the event whose id it takes. Until then, and so for good
if the input lacks some, the earlier event stays as it is.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.tally import counted
from newsburst.store.bulk import LISTED, execute_rows, to_json
from newsburst.store.database import Store
from newsburst.store.decisions import decided_frames
from newsburst.store.earlier import EarlierRuns, Extent, PostsRead, Progress
from newsburst.store.earlier_posts import EarlierPosts
from newsburst.store.events import redirect_story, save_events
from newsburst.store.heirs import Heirs
from newsburst.store.marks import event_marks, to_blob
from newsburst.store.merging import merge_story
from newsburst.store.notes import Notes
from newsburst.store.scores import mark_single_sources, rescore
from newsburst.store.story_posts import method_of, save_frames, save_posts
from newsburst.stories.step import Step, empty_step
from newsburst.stories.telling.posts import story_posts

DETECT = "detect"
"""The stream of every batch run."""


class Found(Struct):
    event: Event
    marks: bytes
    past: int


class Succession:
    """All that it needs to carry on is in the store, under the name of the `stream`."""

    def __init__(self, store: Store, stream: str, run: int) -> None:
        self._store, self._stream, self._run = store, stream, run
        self._earlier, self._heirs = EarlierRuns(store, run), Heirs(store, stream)
        self._earlier_posts = EarlierPosts(store, stream, self._earlier)
        self._extent = Notes(store, stream, "extent", Extent)
        self._open = Notes(store, stream, "open", Progress)
        self._unwritten = Notes(store, stream, "unwritten", Found)
        self._replaced: dict[str, tuple[bool, str]] = {}
        self._stayed: set[str] = set()

    def begin(self, lead_in: pl.DataFrame | None = None) -> None:
        """From now on, all that other runs stored counts as earlier.

        `lead_in` has the posts that the run's stories had before its period.
        """
        with self._store.transaction() as sql:
            sql.execute("DELETE FROM notes WHERE stream = ?", [self._stream])
            self._extent.put({"": Extent(self._run)})
            if lead_in is not None:
                self._heirs.carry_on(lead_in, Extent(self._run))

    def save(self, step: Step, posts: pl.DataFrame, until: float, since: float = -math.inf) -> Step:
        """Gives the step under its stored ids. An event that an earlier call gave too is written over.

        `posts` hold those of the events, and all that were read since the last call. The run has now judged
        the time from `since` to `until`. The stories that it changes wait for `retell`.
        """
        with self._store.transaction():
            reading = PostsRead(posts, extent := self._extent.get().get("", Extent()))
            earlier = self._earlier.met(reading, self._open.get(), since)
            marks = event_marks(step.events, posts)
            step, dropped = self._heirs.name(step, marks, earlier, extent)
            found = {
                event.id: Found(event, to_blob(own), reading.past(own) if len(own) else 0)
                for event, own in zip(step.events, marks, strict=True)
            }
            waiting = {id: found.pop(id) for id in self._of_earlier_runs(found, extent)}
            heirs = self._unwritten.get(old.event.id for old in earlier) | waiting
            moved: list[tuple[Event, str | None]] = []
            still_open = {}
            for old in earlier:
                id = old.event.id
                if id in heirs and old.gives_way_to(heirs[id].event, extent):
                    found[id] = heirs.pop(id)
                    moved.append((old.event, found[id].event.story_id))
                elif until < old.window[1]:
                    still_open[id] = old.progress
                elif old.is_withdrawn:
                    dropped.append(id)
                    moved.append((old.event, old.progress.retold_in))
                elif old.event.kept:
                    self._stayed.add(id)
            self._write(found.values(), dropped, moved)
            self._extent.put({"": extent})
            self._open.drop(old.event.id for old in earlier)
            self._open.put(still_open)
            self._unwritten.drop(found)
            self._unwritten.put({id: heirs[id] for id in waiting.keys() & heirs})
            replaced = {event.id: event for event, _ in moved if event.kept}
            joined = story_posts(step.posts, method_of(self._store, self._run).lang)
            staying = (old.event for old in earlier if old.event.id not in replaced)
            self._earlier_posts.withdraw(reading, joined, list(replaced.values()), staying)
            save_posts(self._store, self._run, None if self._stream == DETECT else self._stream, joined)
            step = step._replace(frames=decided_frames(self._store, self._run, step.frames))
            save_frames(self._store, self._run, extent.first_run, step.frames)
            for id, into in step.merged.items():
                self._merge(id, into)
            rescore(self._store, {*step.frames, *step.merged.values()})
            if self._stream != DETECT:  # Those of `detect` come marked.
                mark_single_sources(self._store, found)
        return step

    def finish(self) -> None:
        with self._store.transaction() as sql:
            nothing = POST_SCHEMA.to_frame()
            self.save(empty_step(nothing), nothing, math.inf)
            sql.execute("DELETE FROM notes WHERE stream = ?", [self._stream])

    def named(self, events: Sequence[Event]) -> list[Event]:
        """Events that have been saved, under their stored ids."""
        return self._heirs.named(events)

    def story_ids(self) -> dict[str, str]:
        """The stored id of each of the run's stories that has another."""
        return self._heirs.story_ids()

    def unwritten(self) -> list[Event]:
        return [heir.event for heir in self._unwritten.get().values()]

    def forget_unwritten(self) -> None:
        self._unwritten.drop(self._unwritten.get())

    def notice(self) -> str:
        said = []
        if self._replaced:
            kept, days = zip(*self._replaced.values(), strict=True)
            kinds = Counter("event" if is_kept else "rejected candidate" for is_kept in kept)
            what = " and ".join(counted(kinds[kind], kind) for kind in sorted(kinds))
            when = " to ".join(sorted({min(days), max(days)}))
            said.append(f"Replaced {what} of {when} that earlier runs found in the same posts.")
        if stayed := self._stayed - self._replaced.keys():
            said.append(
                f"Left {counted(len(stayed), 'stored event')} that this run did not find again in full."
            )
        return " ".join(said)

    def _merge(self, id: str, into: str) -> None:
        merge_story(self._store, id, into)
        self._heirs.merge(id, into)
        waiting = {key: heir for key, heir in self._unwritten.get().items() if heir.event.story_id == id}
        self._unwritten.put(
            {key: replace(heir, event=replace(heir.event, story_id=into)) for key, heir in waiting.items()}
        )

    def _of_earlier_runs(self, ids: Iterable[str], extent: Extent) -> list[str]:
        query = f"SELECT id FROM events WHERE id IN {LISTED} AND run < ?"
        return [id for (id,) in self._store.sql.execute(query, [to_json(list(ids)), extent.first_run])]

    def _write(
        self, found: Iterable[Found], dropped: list[str], moved: list[tuple[Event, str | None]]
    ) -> None:
        save_events(self._store, self._run, [one.event for one in found], drop=dropped)
        execute_rows(
            self._store.sql,
            "INSERT INTO marks SELECT serial, column2, column3 "
            "FROM (VALUES {}) CROSS JOIN events ON id = column1",
            ((one.event.id, one.marks, one.past) for one in found if one.marks),
        )
        for event, story_id in moved:
            self._replaced[event.id] = (event.kept, event.first_seen.date().isoformat())
            if story_id and story_id != event.story_id:
                redirect_story(self._store, event.story_id, story_id)
