"""One happening with its follow-ups."""

from datetime import datetime

from msgspec import Struct

from newsburst.model.event import Event, Evidence
from newsburst.model.frame import Frame


class Bar(Struct, frozen=True):
    start: datetime
    end: datetime
    posts: int


class Before(Struct, frozen=True, kw_only=True):
    """What a continuing story was when the reported period began."""

    first_seen: datetime
    n_posts: int
    n_sources: int
    headline: str | None
    """That of its largest event. None if it was only a lone report."""
    tolls: dict[str, int]


class Story(Struct, frozen=True, kw_only=True):
    """It owns its posts, across windows and languages. A post is in one story at most."""

    id: str
    rank: int
    score: float
    headline: str
    headline_post_id: str = ""
    """Its post is among the evidence."""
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
    single_source: bool = False
    """Whether all its life has only one, so that it is unconfirmed."""
    outlets: list[str] = []
    """Its first few authors."""
    links: list[str] = []
    """The first of each author, then the others."""
    before: Before | None = None
