"""What the tracker hands on after each look at a window."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from newsburst.model.event import Event
from newsburst.model.frame import Frame

_ADDED = pl.DataFrame(schema={"story_id": pl.String, "source": pl.UInt64, "fit": pl.Float64})


class Step(NamedTuple):
    events: list[Event]
    """The kept ones by rank, then the rejected candidates, which belong to no story."""
    posts: pl.DataFrame
    """Those that joined a story, in an event or not: the window's columns, and three more.

    `story_id`; `source`, a UInt64 that copies of one text share; `fit`, from 0 to 1, how typical of the
    story the post is. No post comes twice, in one step or in two.
    """
    frames: dict[str, Frame | None]
    """For each story that gained a post, the consensus of all its posts so far."""
    merged: dict[str, str]
    """Stories that proved to be part of an older one, with its id. It takes their events and posts."""
    young: frozenset[str]
    """The stories that a later step may still merge into another."""


def empty_step(posts: pl.DataFrame) -> Step:
    """The step of a window in which nothing joined a story."""
    return Step([], posts.clear().hstack(_ADDED), {}, {}, frozenset())


def final_id(story_id: str, merged: Mapping[str, str]) -> str:
    """The story that it is part of in the end."""
    while story_id in merged:
        story_id = merged[story_id]
    return story_id


def combined(steps: Sequence[Step]) -> Step:
    """One or more steps as one, with the last version of each event."""
    return Step(
        list({event.id: event for step in steps for event in step.events}.values()),
        pl.concat([step.posts for step in steps], how="diagonal_relaxed"),
        {id: frame for step in steps for id, frame in step.frames.items()},
        {id: into for step in steps for id, into in step.merged.items()},
        steps[-1].young,
    )
