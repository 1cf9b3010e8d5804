"""A story as its events add up."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.frame import Frame

_SPARK_POINTS = 24


class Slice(Struct, frozen=True):
    start: datetime
    end: datetime
    posts: int
    expected: float
    """The background's rate for the story's strongest phrases."""


class Story(Struct, frozen=True):
    id: str
    first_seen: datetime
    last_seen: datetime
    latest_headline: str
    n_events: int
    n_posts: int
    spark: list[int]
    """Posts in equal steps over the story's life."""
    frame: Frame | None
    """The latest one, without its spans and reports."""


def story_key(event: Event) -> str:
    """A rejected candidate may belong to no story, and then stands for itself."""
    return event.story_id or event.id


def developments(events: Sequence[Event]) -> list[Event]:
    """One story's events in time order; rejected candidates count only where it has nothing else."""
    told = [event for event in events if event.kept] or events
    return sorted(told, key=lambda event: (event.window_start, event.window_end, event.rank, event.id))


def volume(events: Sequence[Event]) -> list[Slice]:
    """Posts over time. Where sliding windows overlap, the later one counts."""
    slices: list[Slice] = []
    for window, group in groupby(developments(events), lambda event: (event.window_start, event.window_end)):
        start, end = (time.astimezone(UTC) for time in window)
        together = list(group)
        counts = [sum(column) for column in zip(*(event.timeline for event in together), strict=False)]
        while slices and slices[-1].end > start + (slices[-1].end - slices[-1].start) / 2:
            slices.pop()
        step = (end - start) / max(len(counts), 1)
        expected = round(sum(event.why.expected for event in together) / max(len(counts), 1), 3)
        slices += [Slice(start + step * i, start + step * (i + 1), n, expected) for i, n in enumerate(counts)]
    return slices


def latest_frame(told: Sequence[Event]) -> Frame | None:
    framed = [event for event in told if event.frame]
    return _newest(framed).frame if framed else None


def without_sources(frame: Frame | None) -> Frame | None:
    return frame and replace(frame, spans=[], casualties=replace(frame.casualties, reports=[]))


def summarise(events: Sequence[Event]) -> Story:
    told, slices = developments(events), volume(events)
    first_seen = min(event.first_seen for event in told)
    frame = latest_frame(told)
    return Story(
        id=story_key(told[0]),
        first_seen=first_seen,
        last_seen=max((part.end for part in slices if part.posts), default=first_seen),
        latest_headline=_newest(told).headline,
        n_events=len(told),
        n_posts=sum(part.posts for part in slices),
        spark=_spark(slices),
        frame=without_sources(frame),
    )


def _newest(events: Sequence[Event]) -> Event:
    return max(events, key=lambda event: (event.window_end, -event.rank))


def _spark(slices: list[Slice]) -> list[int]:
    if not slices:
        return []
    start, length = slices[0].start, slices[-1].end - slices[-1].start
    span = max(round((slices[-1].end - start) / length), 1)
    # Whole slices to a point, or a steady story would show as a sawtooth.
    each = math.ceil(span / _SPARK_POINTS)
    spark = [0] * math.ceil(span / each)
    for part in slices:
        spark[min(round((part.start - start) / length) // each, len(spark) - 1)] += part.posts
    return spark
