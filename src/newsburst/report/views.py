"""What the page shows, whether it comes from the API or is written into a report."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from newsburst.model.event import Event
from newsburst.store.health import Health
from newsburst.store.stories import Slice, Story, summarise, volume


class Overview(Struct, kw_only=True):
    """What there is to browse, and how the live sources are doing."""

    title: str
    path: str | None = None
    note: str | None = None
    revision: int = 0
    start: datetime | None
    end: datetime | None
    zone: str | None
    facets: dict[str, dict[str, int]]
    sources: list[Health] = []


class Card(Struct):
    """A story in a list, with its leading event among those selected. The event's `post_ids` are left out."""

    story: Story
    event: Event
    label: bool | None


class StoryDetail(Struct):
    """A story with all its events, less their `post_ids`, and their labels by event id."""

    story: Story
    volume: list[Slice]
    events: list[Event]
    labels: dict[str, bool]


def story_detail(events: Sequence[Event], labels: dict[str, bool]) -> StoryDetail:
    in_order = sorted(events, key=lambda event: (event.window_start, event.rank, event.id))
    return StoryDetail(summarise(events), volume(events), in_order, labels)
