"""What the tracker hands on after each look at a window."""

from typing import NamedTuple

import polars as pl

from newsburst.model.event import Event
from newsburst.model.frame import Frame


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
    more = {"story_id": pl.String(), "source": pl.UInt64(), "fit": pl.Float64()}
    return Step([], pl.DataFrame(schema=posts.schema | more), {}, {}, frozenset())
