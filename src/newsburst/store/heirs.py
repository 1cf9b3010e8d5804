"""The ids under which a run's events are stored.

An event that shares half its posts with an earlier one is its heir, and takes its id and its story's. The
rest keep their own, unless another stream's event has it already. Where a run with as long a past finds one
story in the posts of two, the later becomes part of the earlier.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.decisions import better_backed, merged_stories, moved_events
from newsburst.store.earlier import Earlier, Extent
from newsburst.store.marks import overlaps
from newsburst.store.notes import Notes
from newsburst.stories.step import Step, final_id

LATEST = 5


class StoredName(Struct):
    id: str
    story_id: str | None = None
    """Without one, it has that of the other events of its story."""
    is_inherited: bool = False


class Heirs:
    def __init__(self, store: Store, stream: str) -> None:
        self._store, self._sql = store, store.sql
        self._names, self._stories = (
            Notes(store, stream, "names", StoredName),
            Notes(store, stream, "stories", str),
        )

    def name(
        self, step: Step, marks: Sequence[Ints], earlier: Sequence[Earlier], extent: Extent
    ) -> tuple[Step, list[str]]:
        """The step under its stored ids, and the ids that some events had until they became heirs."""
        events, outgrown = step.events, {}
        names = self._names.get(event.id for event in events)
        stories = self._stories.get(event.story_id for event in events)
        is_earlier = self._stored("story_id", (event.story_id for event in events), extent)
        begun = stories.keys() | {id for id, flags in is_earlier.items() if False in flags}
        shared, former = overlaps(marks, [old.marks for old in earlier]), []
        moved = moved_events(self._store)
        for event, old in _kin(events, marks, earlier, shared):
            name = names.get(event.id, StoredName(event.id))
            if not name.is_inherited and old.is_inherited_by(event, extent):
                former.append(name.id)
                own, new = event.story_id, _another(event.story_id, extent)
                # A candidate that is kept at last may join a story that has begun. So may the event of
                # another story, if the run knows enough to say that the two are one.
                is_one = old.progress.knows_as_much and stories.get(own, new) != new
                is_one = is_one and not self._begin_before([stories[own], old.event.story_id], extent)
                joins = event.kept and (is_one if old.event.kept else own in begun)
                joins |= old.event.id in moved  # It must not take its story along.
                names[event.id] = StoredName(old.event.id, None if joins else old.event.story_id, True)
                old.progress.has_heir = True
                if event.kept and not joins:
                    if own in begun and own in step.young and stories.get(own, new) == new:
                        outgrown[stories.get(own, own)] = old.event.story_id
                    stories[own] = old.event.story_id
            elif event.story_id not in begun and old.event.id not in moved and old.goes_on_in(event):
                stories[event.story_id] = old.event.story_id
            begun |= stories.keys()
        for id in is_earlier.keys() - begun:
            stories[id] = _another(id, extent)
        taken = self._stored("id", (event.id for event in events), extent)
        names |= {
            id: StoredName(_another(id, extent)) for id in taken.keys() - names.keys() if True in taken[id]
        }
        self._names.put(names)
        self._stories.put(stories)

        named = self.named(events)
        for place, other, _ in shared:
            if named[place].kept:
                earlier[other].retell(marks[place], named[place].story_id)
        dropped = [id for id, flags in self._stored("id", former, extent).items() if False in flags]
        return self._as_stored(step, named, outgrown), dropped

    def named(self, events: Sequence[Event]) -> list[Event]:
        names = self._names.get(event.id for event in events)
        stories = self._stored_ids(event.story_id for event in events)
        merged, moved = merged_stories(self._store), moved_events(self._store)
        named = []
        for event in events:
            name = names.get(event.id, StoredName(event.id))
            story_id = merged.get(name.story_id, name.story_id) if name.story_id else stories[event.story_id]
            if event.kept and name.id in moved:
                named.append(replace(event, id=name.id, story_id=moved[name.id], frame=None))
            else:
                named.append(replace(event, id=name.id, story_id=story_id))
        return named

    def carry_on(self, posts: pl.DataFrame, extent: Extent) -> None:
        """Stories that began before the period go on in the stored ones that have their latest posts."""
        latest = posts.sort("time").group_by("story_id", maintain_order=True).tail(LATEST)
        holders = self._sql.execute(
            "SELECT json_extract(value, '$[0]') AS own, story_id FROM json_each(?) CROSS JOIN story_posts "
            "ON source = json_extract(value, '$[1]') AND time = json_extract(value, '$[2]') "
            "WHERE stream IS NULL GROUP BY own, story_id ORDER BY count(*) DESC, own, story_id",
            [to_json(latest.select("story_id", "source", pl.col("time").to_physical()).rows())],
        )
        same = ((id, id) for id in self._stored("story_id", latest["story_id"].unique(), extent))
        stories, taken = dict[str, str](), set[str]()
        for own, stored in (*holders, *same):
            if own not in stories and stored not in taken:
                stories[own] = stored
                taken.add(stored)
        self._stories.put(stories)

    def story_ids(self) -> dict[str, str]:
        return self._stories.get()

    def _as_stored(self, step: Step, named: list[Event], outgrown: dict[str, str]) -> Step:
        """`outgrown` are the ids under which stories were stored until they inherited another."""
        posts = step.posts
        given = {*posts["story_id"].to_list(), *step.frames, *step.merged, *step.merged.values(), *step.young}
        ids = self._stored_ids(given)
        merged = {id: new for id, new in outgrown.items() if id != new}
        for pair in step.merged.items():
            # A rerun may know from the start what the earlier run learnt only by this merge.
            id, into = (final_id(ids.get(one, one), merged) for one in pair)
            if id != into:
                merged[id] = into
        frames: dict[str, Frame | None] = {}
        for id, frame in step.frames.items():
            if id not in step.merged:
                frames[ids[id]] = better_backed(frame, frames.get(ids[id]))
        story_ids = pl.Series("story_id", [ids[id] for id in posts["story_id"].to_list()], pl.String)
        moved = moved_events(self._store)
        for event, stored in zip(step.events, named, strict=True):
            # An heir that stays in another story than the rest of its own takes its posts there.
            if event.kept and stored.story_id != ids.get(event.story_id, event.story_id):
                is_held = (posts["story_id"] == event.story_id) & posts["id"].is_in(event.post_ids)
                story_ids.scatter(is_held.arg_true(), stored.story_id)
                if stored.id not in moved:
                    frames.setdefault(stored.story_id, event.frame)
        young = frozenset(ids.get(id, id) for id in step.young)
        return Step(named, posts.with_columns(story_ids), frames, merged, young)

    def merge(self, id: str, into: str) -> None:
        """Whatever would be stored as the first story is stored as the second."""
        self._stories.put({own: into for own, stored in self._stories.get().items() if stored == id})

    def _stored_ids(self, own_ids: Iterable[str]) -> dict[str, str]:
        ids = {id: id for id in own_ids}
        merged = merged_stories(self._store)
        return {id: merged.get(stored, stored) for id, stored in (ids | self._stories.get(ids)).items()}

    def _begin_before(self, story_ids: list[str], extent: Extent) -> bool:
        query = f"SELECT 1 FROM story_posts WHERE story_id IN {LISTED} AND time < ? LIMIT 1"
        return bool(self._sql.execute(query, [to_json(story_ids), extent.first]).fetchone())

    def _stored(self, column: str, ids: Iterable[str], extent: Extent) -> dict[str, set[bool]]:
        """For each of the ids that stored events have, whether those are of earlier runs."""
        found: dict[str, set[bool]] = {}
        for id, is_earlier in self._sql.execute(
            f"SELECT DISTINCT {column}, run < ? FROM events WHERE {column} IN {LISTED}",
            [extent.first_run, to_json(list(ids))],
        ):
            found.setdefault(id, set()).add(bool(is_earlier))
        return found


def _kin(
    events: Sequence[Event],
    marks: Sequence[Ints],
    earlier: Sequence[Earlier],
    shared: Iterable[tuple[int, int, int]],
) -> list[tuple[Event, Earlier]]:
    """The pairs that share half the posts of the smaller one, the most alike first."""
    ranked = []
    for place, other, count in shared:
        event, old = events[place], earlier[other]
        size, old_size = len(marks[place]), old.event.n_posts if old.is_sample else len(old.marks)
        both = min(count * old_size / len(old.marks), size)
        if 2 * both >= min(size, old_size):
            ranked.append((-both / (size + old_size - both), event.id != old.event.id, place, other))
    return [(events[place], earlier[other]) for *_, place, other in sorted(ranked)]


def _another(id: str, extent: Extent) -> str:
    return blake2b(f"{id} {extent.first_run}".encode(), digest_size=8).hexdigest()
