"""A story as lists and the page show it."""

import math
from collections.abc import Callable
from datetime import datetime

from msgspec.structs import asdict, replace

from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.model.score import score_of, severity_of
from newsburst.model.story import Bar, Story

Spread = Callable[[datetime, datetime, int], list[int]]
"""Gives a story's posts in each of so many equal parts of a period."""
SPARK_POINTS, FINEST_PARTS = 24, 12


class StoryView(Story, frozen=True, kw_only=True):
    """Its frame lacks spans and reports. In a list it also lacks developments, post ids and credits."""

    latest_headline: str
    n_events: int
    spark: list[int]
    """Posts in equal steps over the story's life."""


def story_key(event: Event) -> str:
    """A rejected candidate may belong to no story, and then stands for itself."""
    return event.story_id or event.id


def view_of(story: Story, latest: Event | None, n_events: int, spread: Spread) -> StoryView:
    light = replace(story, developments=[], post_ids=[], outlets=[], links=[])
    light = replace(light, frame=without_sources(story.frame))
    return StoryView(
        **asdict(light),
        latest_headline=latest.headline if latest else story.headline,
        n_events=n_events,
        spark=_spark(story.volume, spread),
    )


def candidate_view(event: Event) -> StoryView:
    """A rejected candidate in a story's place, with rank 0. It has no posts of its own to be told from."""
    step = (event.window_end - event.window_start) / max(len(event.timeline), 1)
    busy = max((place for place, posts in enumerate(event.timeline, 1) if posts), default=0)
    return StoryView(
        id=story_key(event),
        rank=0,
        score=score_of(event.n_sources, event.n_sources, severity_of(event.frame)),
        headline=event.headline,
        headline_post_id=event.headline_post_id,
        headlines={event.lang: event.headline} if event.lang else {},
        summary=[event.headline],
        first_seen=event.first_seen,
        last_seen=max(event.first_seen, event.window_start + busy * step),
        n_posts=event.n_posts,
        n_sources=event.n_sources,
        langs=[event.lang] if event.lang else [],
        volume=[Bar(event.window_start, event.window_end, event.n_posts)],
        developments=[],
        evidence=event.evidence,
        post_ids=[],
        frame=without_sources(event.frame),
        latest_headline=event.headline,
        n_events=1,
        spark=event.timeline,
    )


def without_sources(frame: Frame | None) -> Frame | None:
    return frame and replace(frame, spans=[], casualties=replace(frame.casualties, reports=[]))


def _spark(volume: list[Bar], spread: Spread) -> list[int]:
    if (parts := min(SPARK_POINTS // len(volume), FINEST_PARTS)) > 1:
        return spread(volume[0].start, volume[-1].end, parts * len(volume))
    # Whole bars to a point, or a steady story would show as a sawtooth.
    each = math.ceil(len(volume) / SPARK_POINTS)
    return [sum(bar.posts for bar in volume[first : first + each]) for first in range(0, len(volume), each)]
