"""From each look at the window to stories, their events and their alerts."""

from dataclasses import replace as changed
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from newsburst.background.counts import ALL_SOURCES
from newsburst.detection.describe import Finding
from newsburst.live.following import (
    DOUBTFUL_AFFINITY,
    Weights,
    is_elsewhere,
    is_same_disaster,
    merged,
    share_naming,
    story_of,
    with_words,
)
from newsburst.live.rule import Rule, Told, is_breaking
from newsburst.model.event import Alert, Event
from newsburst.pipeline.incremental.sliding import Look
from newsburst.stories.framing import link_and_frame, step_of
from newsburst.stories.linking import SHORTEST_PAUSE, Linker
from newsburst.stories.step import Step


class Thread(Struct):
    event_id: str
    since: datetime
    """A story's latest event is written over for one window's length, and then stays as its history."""
    key_words: Weights | None = None
    """None until the story breaks."""
    told: Told | None = None


class Outcome(NamedTuple):
    step: Step
    alerts: list[Alert]


class Tracker(Struct):
    linker: Linker = field(default_factory=Linker)
    threads: dict[str, Thread] = {}
    alert_times: list[datetime] = []
    """Those that count against the budget."""

    def follow(self, look: Look, rule: Rule, frames: bool) -> Outcome:
        window, named, alerts = look.scene.window, [], []
        self._forget(window.start)
        findings = self._gathered(look)
        events = link_and_frame(self.linker, findings, window.posts) if frames else self.linker.link(findings)
        for finding, event in zip(findings, events, strict=True):
            thread = self.threads.setdefault(event.story_id, Thread(event.id, window.end))
            if window.start >= thread.since:
                thread.event_id, thread.since = event.id, window.end
            event = replace(event, id=thread.event_id)
            if thread.key_words is not None or (_is_breaking(look, finding) and not self._is_known(event)):
                thread.key_words = with_words(thread.key_words or {}, look.scene, finding)
                if alert := rule.alert(event, thread.told, self.alert_times):
                    thread.told = Told.of(alert, thread.told)
                    alerts.append(alert)
            named.append(event)
        step = step_of(named, findings, window.posts, self.linker)
        step.events.extend(found.event for found in look.findings if not found.event.kept)
        return Outcome(step, alerts)

    def _is_known(self, event: Event) -> bool:
        """Whether its disaster is that of a story that has broken and is still running, in other words."""
        return any(
            is_same_disaster(event.frame, story.frame)
            for story in self.linker.stories.values()
            if story.last_seen > event.window_start
            and story.id in self.threads
            and self.threads[story.id].key_words
        )

    def _forget(self, start: datetime) -> None:
        """A story that never broke ends when it fades, or the next to use its word would continue it."""
        self.linker.stories = {
            id: story
            for id, story in self.linker.stories.items()
            if story.last_seen > (start if self.threads[id].key_words is None else start - SHORTEST_PAUSE)
        }
        self.threads = {id: self.threads[id] for id in self.linker.stories}

    def _gathered(self, look: Look) -> list[Finding]:
        """The kept findings, with those of one broken story as one. A glance is only for what is new.

        One that may or may not belong to a broken story waits until that is clear, or it is twice as strong.
        """
        scene, stories, findings = look.scene, self.linker.stories, []
        broken = {id: thread.key_words for id, thread in self.threads.items() if thread.key_words}
        faded = {id for id in broken if stories[id].last_seen <= scene.window.start}
        parts: dict[str, list[tuple[float, Finding]]] = {}
        for finding in look.findings:
            if not (finding.event.kept if look.is_full else _is_breaking(look, finding)):
                continue
            story_id, affinity = story_of(scene, finding, broken, faded)
            if not story_id and _is_breaking(look, finding):
                named = (id for id in broken if share_naming(scene, finding, stories[id].frame) >= 0.5)
                story_id = next(named, None)
            if story_id and not is_elsewhere(scene, finding, stories[story_id].frame):
                parts.setdefault(story_id, []).append((affinity * finding.event.n_sources, finding))
            elif story_id or affinity < DOUBTFUL_AFFINITY or _is_breaking(look, finding, margin=2):
                findings.append(finding)
        for story_id, weighed in parts.items() if look.is_full else ():
            whole = merged(
                scene.window, [finding for _, finding in sorted(weighed, key=lambda part: -part[0])]
            )
            # With the story's own signature, the linker cannot give it to another.
            findings.append(changed(whole, signature=stories[story_id].signature))
        return sorted(findings, key=lambda finding: finding.event.rank)


def _is_breaking(look: Look, finding: Finding, margin: float = 1) -> bool:
    return is_breaking(finding.event, int(look.scene.window.phrases.totals[ALL_SOURCES]), margin)
