"""Which running stories still rest on one source."""

from msgspec import Struct
from msgspec.structs import replace

from newsburst.stories.step import Step

_COLUMNS = "story_id", "author", "source"


class Witnesses(Struct):
    """Only whether there is a second source matters, so two of each kind are enough."""

    voices: dict[str, list[str]] = {}
    texts: dict[str, list[int]] = {}

    def marked(self, step: Step, running: set[str]) -> Step:
        """With `single_source` on the events of those stories."""
        for id, into in step.merged.items():
            self._add(into, self.voices.get(id, []), self.texts.get(id, []))
        for id, author, text in zip(*(step.posts[name].to_list() for name in _COLUMNS), strict=True):
            if len(self.voices.get(id, ())) < 2 or len(self.texts[id]) < 2:
                self._add(id, [str(text) if author is None else author], [text])
        events = [
            replace(event, single_source=True) if event.kept and self._is_single(event.story_id) else event
            for event in step.events
        ]
        for id in self.voices.keys() - running:
            del self.voices[id], self.texts[id]
        return step._replace(events=events)

    def _add(self, id: str, voices: list[str], texts: list[int]) -> None:
        self.voices[id] = sorted({*self.voices.get(id, ()), *voices})[:2]
        self.texts[id] = sorted({*self.texts.get(id, ()), *texts})[:2]

    def _is_single(self, id: str) -> bool:
        return min(len(self.voices.get(id, ())), len(self.texts.get(id, ()))) == 1
