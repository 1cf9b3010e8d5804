"""One happening with its follow-ups."""

from datetime import datetime

from msgspec import Struct

from newsburst.model.event import Event, Evidence
from newsburst.model.frame import Frame

SOURCES_FOR_HALF_SCORE = 20


class Bar(Struct, frozen=True):
    start: datetime
    end: datetime
    posts: int


class Story(Struct, frozen=True, kw_only=True):
    """It owns its posts, across windows and languages. A post is in one story at most."""

    id: str
    rank: int
    score: float
    headline: str
    headlines: dict[str, str]
    """By language."""
    summary: list[str]
    """Up to three quoted sentences that add to one another."""
    first_seen: datetime
    last_seen: datetime
    n_posts: int
    n_sources: int
    langs: list[str]
    """The commonest first."""
    volume: list[Bar]
    """Posts in every window of its life, the quiet ones too."""
    developments: list[Event]
    evidence: list[Evidence]
    """The first report, then varied posts from all of its life."""
    post_ids: list[str]
    frame: Frame | None = None
    """The consensus of all its posts."""


def score_of(n_sources: int) -> float:
    """From 0 to 1. It rests on no other story, so periods and interfaces agree on it."""
    return round(n_sources / (n_sources + SOURCES_FOR_HALF_SCORE), 4)
