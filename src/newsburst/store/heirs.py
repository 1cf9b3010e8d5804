"""The ids under which a run's events are stored.

An event that shares half its posts with an earlier one is its heir, and takes its id and its story's. The
rest keep their own, unless another stream's event has it already.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.store.database import Store
from newsburst.store.earlier import Earlier, Extent
from newsburst.store.events import LISTED, to_json
from newsburst.store.marks import overlaps
from newsburst.store.notes import Notes


class Name(Struct):
    id: str
    story_id: str | None = None
    """Without one, it has that of the other events of its story."""
    is_inherited: bool = False


class Heirs:
    def __init__(self, store: Store, stream: str) -> None:
        self._sql = store.sql
        self._names, self.stories = Notes(store, stream, "names", Name), Notes(store, stream, "stories", str)

    def name(
        self, events: Sequence[Event], marks: Sequence[Ints], earlier: Sequence[Earlier], extent: Extent
    ) -> tuple[list[Event], list[str]]:
        """The events under their stored ids, and the ids that some of them had until they became heirs."""
        names = self._names.get(event.id for event in events)
        stories = self.stories.get(event.story_id for event in events)
        is_earlier = self._stored("story_id", (event.story_id for event in events), extent)
        begun = stories.keys() | {id for id, flags in is_earlier.items() if False in flags}
        shared, former = overlaps(marks, [old.marks for old in earlier]), []
        for event, old in _kin(events, marks, earlier, shared):
            name = names.get(event.id, Name(event.id))
            if not name.is_inherited and old.is_inherited_by(event, extent):
                former.append(name.id)
                # A candidate that is kept at last may join a story that has begun.
                joins = event.kept and not old.event.kept and event.story_id in begun
                names[event.id] = Name(old.event.id, None if joins else old.event.story_id, True)
                old.progress.has_heir = True
                if event.kept and not joins:
                    stories[event.story_id] = old.event.story_id
            elif event.story_id not in begun and old.goes_on_in(event):
                stories[event.story_id] = old.event.story_id
            begun |= stories.keys()
        for id in is_earlier.keys() - begun:
            stories[id] = _another(id, extent)
        taken = self._stored("id", (event.id for event in events), extent)
        names |= {id: Name(_another(id, extent)) for id in taken.keys() - names.keys() if True in taken[id]}
        self._names.put(names)
        self.stories.put(stories)

        named = []
        for event in events:
            name = names.get(event.id, Name(event.id))
            story_id = name.story_id or stories.get(event.story_id, event.story_id)
            named.append(replace(event, id=name.id, story_id=story_id))
        for place, other, _ in shared:
            if named[place].kept:
                earlier[other].retell(marks[place], named[place].story_id)
        return named, [id for id, flags in self._stored("id", former, extent).items() if False in flags]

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
