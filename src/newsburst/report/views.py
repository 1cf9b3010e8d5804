"""What the page shows, whether it comes from the API or is written into a report."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.frame import Frame, Report
from newsburst.store.health import Health
from newsburst.store.stories import (
    Slice,
    Story,
    developments,
    latest_frame,
    summarise,
    volume,
    without_sources,
)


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
    """A story in a list, with its leading event, less post ids, spans and reports."""

    story: Story
    event: Event
    label: bool | None


class Toll(Struct):
    kind: str
    reports: list[Report]
    stood: list[Report]
    """The figures that were accepted in turn."""


class StoryDetail(Struct):
    """A story with all its events, less post ids, spans and reports, and their labels by event id."""

    story: Story
    volume: list[Slice]
    tolls: list[Toll]
    events: list[Event]
    labels: dict[str, bool]


def slim(event: Event) -> Event:
    return replace(event, post_ids=[], frame=without_sources(event.frame))


def story_detail(events: Sequence[Event], labels: dict[str, bool]) -> StoryDetail:
    in_order = sorted(events, key=lambda event: (event.window_start, event.rank, event.id))
    frame = latest_frame(developments(events))
    tolls = _tolls(frame) if frame and frame.casualties.reports else []
    return StoryDetail(summarise(events), volume(events), tolls, list(map(slim, in_order)), labels)


def _tolls(frame: Frame) -> list[Toll]:
    """A story's latest frame carries the reports of its earlier ones."""
    from newsburst.frames.posts import history

    reports = frame.casualties.reports
    return [
        Toll(kind, [report for report in reports if report.kind == kind], history(reports, kind))
        for kind in sorted({report.kind for report in reports})
    ]
