"""From the tracker's steps to alerts, and to events that keep their id while the window slides."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from newsburst.live.outlook import Outlook
from newsburst.live.rule import Rule
from newsburst.live.updates import Announced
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

    def announce(self, step: Step, outlook: Outlook, rule: Rule) -> tuple[list[Event], list[Alert]]:
        for gone, kept in step.merged.items():
            self._merge(gone, kept)
        self.stories = {id: story for id, story in self.stories.items() if id in outlook.places}
        events = [*self._quiet_news(step, outlook), *step.events]
        events = [self._covered(event) if event.kept else event for event in events]
        for event in outlook.breaking(
            [one for one in events if one.kept and not self.stories[one.story_id].has_broken]
        ):
            self.stories[event.story_id].has_broken = True
        return events, [alert for event in events if event.kept and (alert := self._alert(event, rule))]

    def _covered(self, event: Event) -> Event:
        story = self.stories.setdefault(event.story_id, Coverage(event.id, event.window_end))
        if event.window_start >= story.since:
            story.event_id, story.since = event.id, event.window_end
        return replace(event, id=story.event_id)

    def _quiet_news(self, step: Step, outlook: Outlook) -> list[Event]:
        """A toll moves or a denial comes in a few posts, which need not make an event by themselves."""
        eventful = {event.story_id for event in step.events}
        return [
            event
            for id, story in self.stories.items()
            if id not in eventful and story.announced
            if story.announced.has_new_facts(outlook.frame_of(id), outlook.now)
            and (event := outlook.event_of(id))
        ]

    def _alert(self, event: Event, rule: Rule) -> Alert | None:
        story, at = self.stories[event.story_id], event.window_end
        if said := story.announced:
            said = story.announced = said.following(event)
            due = said.update(event)
        else:
            due = event if story.has_broken and rule.wants(event) else None
        if not (due and rule.affords(at, self.alert_times)):
            return None
        story.announced = said | Announced.of(event) if said else Announced.of(event)
        return Alert("update" if said else "new", at, due)

    def _merge(self, gone: str, kept: str) -> None:
        if (story := self.stories.get(gone)) and (heir := self.stories.setdefault(kept, story)) is not story:
            heir.has_broken |= story.has_broken
            if said := story.announced:
                heir.announced = heir.announced | said if heir.announced else said
