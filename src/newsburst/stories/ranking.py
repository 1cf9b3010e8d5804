"""A window's events in order, once their stories' tolls are known."""

from collections.abc import Sequence

from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.score import severity_of


def by_severity(events: Sequence[Event]) -> list[Event]:
    """A toll multiplies the odds of an event's score as it does those of a story's."""
    scored = (replace(event, score=_raised(event.score, severity_of(event.frame))) for event in events)
    ranked = sorted(scored, key=lambda event: (not event.kept, -event.score))
    return [replace(event, rank=rank) for rank, event in enumerate(ranked, 1)]


def _raised(score: float, severity: float) -> float:
    return round(score * (1 + severity) / (1 + score * severity), 4)
