"""What a detector reports."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from newsburst.model.frame import Frame


class Evidence(Struct, frozen=True):
    id: str
    text: str
    author: str | None
    time: datetime
    link: str | None


class Why(Struct, frozen=True):
    observed: int
    """Sources that used the strongest segment in this window."""
    expected: float
    """How many the background predicted."""
    features: dict[str, float]
    rejected: str | None = None
    """The reason, for a candidate that was not kept."""


class Event(Struct, frozen=True, kw_only=True):
    """One happening in one window. Events with one `story_id` follow it across windows."""

    id: str
    story_id: str
    window_start: datetime
    window_end: datetime
    first_seen: datetime
    rank: int
    score: float
    kept: bool
    headline: str
    headline_post_id: str
    segments: list[str]
    n_posts: int
    n_authors: int
    n_sources: int
    timeline: list[int]
    """Posts in each twelfth of the window."""
    lang: str | None
    post_ids: list[str]
    evidence: list[Evidence]
    """The first report, then a few varied posts. The headline's post is among them."""
    why: Why
    frame: Frame | None = None
    single_source: bool = False
    """Whether its story had only one by the end of the window, so that it is unconfirmed."""


class Alert(Struct, frozen=True):
    kind: Literal["new", "update"]
    at: datetime
    event: Event
