"""What is known about a disaster."""

from datetime import datetime

from msgspec import Struct, field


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
    """One source's figure for the dead, injured or missing."""

    kind: str
    count: int
    text: str
    source: str | None = None
    time: datetime | None = None
    post_id: str | None = None


class Casualties(Struct, frozen=True):
    dead: int | None = None
    injured: int | None = None
    missing: int | None = None
    unconfirmed: list[str] = []
    """The kinds whose figure rests on one source."""
    reports: list[Report] = []


class Frame(Struct, frozen=True):
    class_: str = field(name="class")
    type: str
    place: Place | None = None
    time: Time | None = None
    casualties: Casualties = field(default_factory=Casualties)
    reason: str | None = None
    spans: list[Span] = []
