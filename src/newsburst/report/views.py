"""What the page shows, whether it comes from the API or is written into a report."""

from collections.abc import Sequence
from datetime import UTC, datetime

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from newsburst.frames.posts import history
from newsburst.kernels import Ints
from newsburst.model.event import Event, Evidence
from newsburst.model.frame import Frame, Report
from newsburst.model.posts import microseconds, moment
from newsburst.report.grounds import Grounds
from newsburst.store.health import Health
from newsburst.store.labels import LabelCounts
from newsburst.store.stories import FINEST_PARTS, StoryView, without_sources
from newsburst.stories.telling.reach import equal_parts

MOST_COLUMNS = 96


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
    labels: LabelCounts | None = None
    feed_token: str | None = None
    """Opens the feed and nothing else, on a server that has a token."""


class StoryCard(Struct):
    """A story in a list, with its leading event, less post ids, spans and reports."""

    story: StoryView
    event: Event
    label: bool | None
    """That of the leading event."""
    labels: dict[str, bool]
    """Those of all the story's events, by id."""


class Column(Struct):
    start: datetime
    end: datetime
    posts: int
    expected: float
    """The background's rate for the strongest phrase of an event; 0 where the story has none."""


class Toll(Struct):
    kind: str
    reports: list[Report]
    stood: list[Report]
    """The figures that were accepted in turn."""


class StoryDetail(Struct):
    """A story with all its events, less post ids, spans and reports, and their labels by event id."""

    story: StoryView
    volume: list[Column]
    tolls: list[Toll]
    events: list[Event]
    labels: dict[str, bool]
    posts: dict[str, Evidence]
    """By id, the first few that give each figure or are named in `grounds`."""
    grounds: dict[str, list[str]]
    """The ids of the first posts to give the frame's PLACE, TIME and REASON, and each vague toll."""


def slim(event: Event) -> Event:
    return replace(event, post_ids=[], frame=without_sources(event.frame))


def story_detail(
    story: StoryView, events: Sequence[Event], frame: Frame | None, times: Ints, grounds: Grounds
) -> StoryDetail:
    """`frame` is the story's, whole. `times` are those of its posts, in order."""
    in_order = sorted(events, key=lambda event: (event.window_start, event.rank, event.id))
    tolls = _tolls(frame) if frame and frame.casualties.reports else []
    return StoryDetail(
        story, _columns(story, in_order, times), tolls, list(map(slim, in_order)), {}, *grounds
    )


def _columns(story: StoryView, events: Sequence[Event], times: Ints) -> list[Column]:
    """The story's volume, with each bar cut as finely as a chart can show."""
    parts = next((n for n in (FINEST_PARTS, 6, 4, 3, 2) if n * len(story.volume) <= MOST_COLUMNS), 1)
    edges = np.unique([equal_parts(bar.start, bar.end, parts) for bar in story.volume])
    posts, expected = np.diff(times.searchsorted(edges)), np.zeros(len(edges) - 1)
    if not len(times):  # A rejected candidate has only its timeline.
        posts = np.resize(story.spark, len(posts))
    for event in [event for event in events if event.kept] or events:
        start, end = microseconds(event.window_start), microseconds(event.window_end)
        rate = event.why.expected * np.diff(edges.clip(start, end)) / (end - start)
        expected = np.maximum(expected, rate)
    moments = [moment(edge, UTC) for edge in edges]
    return list(map(Column, moments, moments[1:], posts.tolist(), expected.round(3).tolist()))


def _tolls(frame: Frame) -> list[Toll]:
    reports = frame.casualties.reports
    return [
        Toll(kind, [report for report in reports if report.kind == kind], history(reports, kind))
        for kind in sorted({report.kind for report in reports})
    ]
