"""What is known about a disaster."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

Status = Literal["reported", "expected", "denied", "exercise", "past"]
CURRENT = ("reported", "expected")
TOLLS = ("dead", "injured", "missing", "displaced")


class Span(Struct, frozen=True):
    """A trigger or an argument. Offsets count characters of the text as it was given."""

    start: int
    end: int
    label: str
    text: str
    type: str | None = None
    post_id: str | None = None


class Place(Struct, frozen=True):
    text: str
    name: str | None = None
    country: str | None = None
    lat: float | None = None
    lon: float | None = None


class Time(Struct, frozen=True):
    text: str
    iso: str | None = None


class Report(Struct, frozen=True):
    """One source's figure for one of the TOLLS."""

    kind: str
    count: int
    text: str
    source: str | None = None
    time: datetime | None = None
    post_id: str | None = None
    quote: str | None = None
    """The sentence that gives it."""
    link: str | None = None
    is_total: bool = False
    """Whether it is given as the toll so far, as in "the toll rose to"."""


class Casualties(Struct, frozen=True):
    dead: int | None = None
    injured: int | None = None
    missing: int | None = None
    unconfirmed: list[str] = []
    """The kinds whose figure rests on one source."""
    reports: list[Report] = []
    displaced: int | None = None
    vague: dict[str, str] = {}
    """For a kind without a figure, the sources' word: "dozens"."""


class Frame(Struct, frozen=True):
    class_: str = field(name="class")
    type: str
    place: Place | None = None
    time: Time | None = None
    casualties: Casualties = field(default_factory=Casualties)
    reason: str | None = None
    spans: list[Span] = []
    status: Status = "reported"
    """Only a reported disaster has casualties."""
    disputed: bool = False
    """Whether sources both report and deny it."""


def figures_in(frame: Frame | None) -> dict[str, int]:
    """Those of the TOLLS that are known."""
    counts = {kind: getattr(frame.casualties, kind) for kind in TOLLS} if frame else {}
    return {kind: count for kind, count in counts.items() if count is not None}


def is_current(frame: Frame | None) -> bool:
    """Whether a disaster is happening or about to."""
    return frame is not None and frame.status in CURRENT
