"""From each look at the window to stories, their events and their alerts."""

from dataclasses import replace as changed
from datetime import datetime
from typing import NamedTuple

import polars as pl
from msgspec import Struct, field
from msgspec.structs import replace

from newsburst.detection.describe import Finding
from newsburst.live.following import LEAST_AFFINITY, affinity, merged, with_words, word_shares
from newsburst.live.rule import Rule, Told
from newsburst.model.event import Alert, Event
from newsburst.pipeline.incremental.sliding import Look
from newsburst.stories.framing import link_and_frame
from newsburst.stories.linking import SHORTEST_PAUSE, Linker


class Thread(Struct):
    event_id: str
    since: datetime
    """A story's latest event is written over for one window's length, and then stays as its history."""
    key_words: dict[int, float] = {}
    """Empty until the story breaks."""
    told: Told | None = None


class Outcome(NamedTuple):
    events: list[Event]
    alerts: list[Alert]
    posts: list[pl.DataFrame]


class Tracker(Struct):
    linker: Linker = field(default_factory=Linker)
    threads: dict[str, Thread] = {}
    alert_times: list[datetime] = []
    """Those that count against the budget."""

    def follow(self, look: Look, rule: Rule, frames: bool) -> Outcome:
        window, outcome = look.window, Outcome([], [], [])
        findings = self._gathered(look, rule)
        events = link_and_frame(self.linker, findings, window.posts) if frames else self.linker.link(findings)
        self.threads = {id: thread for id, thread in self.threads.items() if id in self.linker.stories}
        for finding, event in zip(findings, events, strict=True):
            thread = self.threads.setdefault(event.story_id, Thread(event.id, window.end))
            if window.start >= thread.since:
                thread.event_id, thread.since = event.id, window.end
            event = replace(event, id=thread.event_id)
            if not thread.key_words and rule.is_breaking(event):
                thread.key_words = finding.signature
            if thread.key_words and (alert := rule.alert(event, thread.told, self.alert_times)):
                thread.told = Told.of(alert, thread.told)
                outcome.alerts.append(alert)
            outcome.events.append(event)
            outcome.posts.append(window.posts[finding.rows].with_columns(story_id=pl.lit(event.story_id)))
        outcome.events.extend(found.event for found in look.findings if not found.event.kept)
        return outcome

    def _gathered(self, look: Look, rule: Rule) -> list[Finding]:
        """The kept findings, with those of one broken story as one. A glance is only for what is new."""
        window, findings = look.window, []
        stories, oldest = self.linker.stories, window.start - SHORTEST_PAUSE
        broken = {
            id: one for id, one in self.threads.items() if one.key_words and stories[id].last_seen > oldest
        }
        parts: dict[str, list[tuple[float, Finding]]] = {}
        for finding in look.findings:
            if not (finding.event.kept if look.is_full else rule.is_breaking(finding.event)):
                continue
            shares = word_shares(window, finding) if broken else {}
            affinities = ((affinity(thread.key_words, shares), id) for id, thread in broken.items())
            nearness, story_id = max(affinities, default=(0, ""))
            if nearness >= LEAST_AFFINITY:
                parts.setdefault(story_id, []).append((nearness * finding.event.n_sources, finding))
            else:
                findings.append(finding)
        for story_id, weighed in parts.items() if look.is_full else ():
            whole = merged(window, [finding for _, finding in sorted(weighed, key=lambda part: -part[0])])
            broken[story_id].key_words = with_words(broken[story_id].key_words, whole.signature)
            # With the story's own signature, the linker cannot give it to another.
            findings.append(changed(whole, signature=stories[story_id].signature))
        return sorted(findings, key=lambda finding: finding.event.rank)
