"""Linking each window's events to the stories of the windows before it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice
from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from newsburst.detection.describe import SIGNATURE_WORDS, Finding
from newsburst.model.event import Event
from newsburst.model.frame import Frame

LEAST_SIMILARITY = 0.55
SAME_LEAD, LEADING_WORDS = 0.15, 3
# A story ends after this many windows without an event, but never in less than SHORTEST_PAUSE.
PATIENCE = 3
SHORTEST_PAUSE = timedelta(hours=12)


class LinkedStory(Struct):
    id: str
    last_seen: datetime
    signature: dict[int, float]
    frame: Frame | None = None
    """The latest, which carries the history of its tolls."""


class Linker(Struct):
    """One sequential fold over the windows. Its state is `stories`, which msgspec can save."""

    stories: dict[str, LinkedStory] = {}

    def link(self, findings: Sequence[Finding]) -> list[Event]:
        """One window's events with their story ids. A story takes one of them at most, and none rejected."""
        kept = [finding for finding in findings if finding.event.kept]
        if kept:
            start, end = kept[0].event.window_start, kept[0].event.window_end
            oldest = start - max(PATIENCE * (end - start), SHORTEST_PAUSE)
            self.stories = {story.id: story for story in self.stories.values() if story.last_seen > oldest}
        story_ids = self._match(kept)
        for finding in kept:
            event = finding.event
            story_id = story_ids.setdefault(event.id, event.id)
            story = self.stories.setdefault(story_id, LinkedStory(story_id, event.window_end, {}))
            story.last_seen, story.signature = event.window_end, _blend(story.signature, finding.signature)
        return [replace(f.event, story_id=story_ids.get(f.event.id, f.event.id)) for f in findings]

    def _match(self, findings: Sequence[Finding]) -> dict[str, str]:
        pairs = [
            (_similarity(finding.signature, story.signature), finding.event.id, story.id)
            for finding in findings
            for story in self.stories.values()
            if not finding.signature.keys().isdisjoint(story.signature)
        ]
        story_ids: dict[str, str] = {}
        for similarity, event_id, story_id in sorted(pairs, key=lambda pair: -pair[0]):
            if similarity >= LEAST_SIMILARITY and story_id not in story_ids.values():
                story_ids.setdefault(event_id, story_id)
        return story_ids


def _similarity(event: dict[int, float], story: dict[int, float]) -> float:
    """The cosine, and more if the story's leading word still leads: its other words change by the day."""
    cosine = sum(weight * story[word] for word, weight in event.items() if word in story)
    return cosine + SAME_LEAD * (next(iter(story)) in islice(event, LEADING_WORDS))


def _blend(old: dict[int, float], new: dict[int, float]) -> dict[int, float]:
    if not old:
        return new
    summed = {word: old.get(word, 0) + new.get(word, 0) for word in old | new}
    top = sorted(summed.items(), key=lambda item: -item[1])[:SIGNATURE_WORDS]
    length = hypot(*(weight for _, weight in top))
    return {word: weight / length for word, weight in top}
