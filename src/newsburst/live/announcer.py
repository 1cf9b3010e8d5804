"""From the tracker's steps to alerts, and to events that keep their id while the window slides."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from newsburst.live.rule import Announced, Rule, is_breaking
from newsburst.model.event import Alert, Event
from newsburst.stories.step import Step


class Coverage(Struct):
    event_id: str
    since: datetime
    """A story's latest event is written over for one window's length, and then stays as its history."""
    has_broken: bool = False
    announced: Announced | None = None


class Announcer(Struct):
    stories: dict[str, Coverage] = {}
    alert_times: list[datetime] = []
    """Those that count against the budget."""

    def announce(
        self, step: Step, running: set[str], n_sources: int, rule: Rule
    ) -> tuple[list[Event], list[Alert]]:
        """`n_sources` are those of the whole window."""
        for gone, kept in step.merged.items():
            self._merge(self.stories.get(gone), self.stories.get(kept))
        self.stories = {id: story for id, story in self.stories.items() if id in running}
        events, alerts = [], []
        for event in step.events:
            if event.kept:
                story = self.stories.setdefault(event.story_id, Coverage(event.id, event.window_end))
                if event.window_start >= story.since:
                    story.event_id, story.since = event.id, event.window_end
                event = replace(event, id=story.event_id)
                story.has_broken = story.has_broken or is_breaking(event, n_sources)
                if story.has_broken and (alert := rule.alert(event, story.announced, self.alert_times)):
                    story.announced = Announced.of(alert, story.announced)
                    alerts.append(alert)
            events.append(event)
        return events, alerts

    def _merge(self, gone: Coverage | None, kept: Coverage | None) -> None:
        """What was said of either has been said."""
        if gone and kept:
            kept.has_broken |= gone.has_broken
            if said := [one for one in (kept.announced, gone.announced) if one]:
                kept.announced = Announced(
                    max(one.at for one in said), [toll for one in said for toll in one.tolls]
                )
