"""Which story each event belongs to in the end, and whether that story is selected."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.pipeline.selection import Selection
from newsburst.stories.step import Step, final_id


class Ledger:
    """Holds each window's events back until no later step can change what is said of them."""

    def __init__(self, selection: Selection, keep_rejected: bool) -> None:
        self._selection, self._keep_rejected = selection, keep_rejected
        self._waiting: deque[list[Event]] = deque()
        self._young: frozenset[str] = frozenset()
        self._merged: dict[str, str] = {}
        self._frames: dict[str, Frame | None] = {}
        self._dropped: set[str] = set()

    def add(self, step: Step) -> list[Event]:
        """Gives the step's events that may be shown: whether a kept one is, is known only with its story."""
        shown = [e for e in step.events if e.kept or (self._keep_rejected and self._selection(e))]
        self._waiting.append(shown)
        self._young = step.young
        self._merged |= step.merged
        if self._selection:
            self._frames |= step.frames
        return shown

    def settled(self) -> Iterator[list[Event]]:
        """The oldest windows, as far as they are final. A selection needs each story's last word."""
        while self._waiting and not self._selection and self._is_settled(self._waiting[0]):
            yield self._final(self._waiting.popleft())

    def rest(self, earlier: Mapping[str, list[Event]]) -> Iterator[list[Event]]:
        """The other windows, after the last step. `earlier` are the stories' events before `--since`."""
        if self._selection:
            events = defaultdict(list, {id: [*own] for id, own in earlier.items()})
            for event in (event for window in self._waiting for event in window if event.kept):
                events[final_id(event.story_id, self._merged)].append(event)
            self._dropped = {
                id
                for id in (events.keys() | self._frames.keys()) - self._merged.keys()
                if not self._selection.holds_for(events[id], self._frames.get(id))
            }
        while self._waiting:
            yield self._final(self._waiting.popleft())

    def merges(self) -> dict[str, str]:
        return {id: final_id(id, self._merged) for id in self._merged}

    def dropped(self) -> set[str]:
        """The final ids of the stories that are not selected."""
        return self._dropped

    def _is_settled(self, events: list[Event]) -> bool:
        return not any(
            event.kept and final_id(event.story_id, self._merged) in self._young for event in events
        )

    def _final(self, events: list[Event]) -> list[Event]:
        moved = (replace(e, story_id=final_id(e.story_id, self._merged)) if e.kept else e for e in events)
        return [event for event in moved if not (event.kept and event.story_id in self._dropped)]
