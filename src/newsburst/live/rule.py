"""What deserves an alert."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from msgspec import Struct

from newsburst.frames.values.casualties import KINDS
from newsburst.model.errors import UsageError
from newsburst.model.event import Alert, Event
from newsburst.pipeline.selection import Selection

LEAST_SOURCES = 5
DAY = timedelta(days=1)
PAUSE_BETWEEN_UPDATES = timedelta(minutes=5)


class Told(Struct, frozen=True):
    """What the alerts on a story have said."""

    at: datetime
    tolls: list[tuple[str, int]]

    @classmethod
    def of(cls, alert: Alert, earlier: Self | None) -> Self:
        tolls = [*(earlier.tolls if earlier else []), *_tolls(alert.event)]
        return cls(alert.at, list(dict.fromkeys(tolls)))


@dataclass
class Rule:
    threshold: float
    selection: Selection
    budget: int
    _is_spent: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise UsageError(f"A threshold of {self.threshold} is out of range; scores run from 0 to 1.")
        if self.budget < 1:
            raise UsageError(f"A budget of {self.budget} allows no alert; give 1 or more.")

    def is_breaking(self, event: Event) -> bool:
        return event.kept and event.n_sources >= LEAST_SOURCES

    def alert(self, event: Event, told: Told | None, times: list[datetime]) -> Alert | None:
        """For an event of a story that has broken. `times` are those of the last day's alerts."""
        at = event.window_end
        if told is None:
            is_due = event.score >= self.threshold and self.selection(event)
        else:
            is_due = at - told.at >= PAUSE_BETWEEN_UPDATES and _has_new_toll(event, told)
        if not (is_due and self._afford(at, times)):
            return None
        return Alert("update" if told else "new", at, event)

    def _afford(self, at: datetime, times: list[datetime]) -> bool:
        times[:] = [time for time in times if at - time < DAY]
        was_spent, self._is_spent = self._is_spent, len(times) >= self.budget
        if not self._is_spent:
            times.append(at)
        elif not was_spent:
            logging.getLogger("newsburst").warning(
                "The budget of %d alerts a day is spent; stories are stored without alerts until %s.",
                self.budget,
                f"{times[-self.budget] + DAY:%d %b %H:%M %Z}",
            )
        return not self._is_spent


def _tolls(event: Event) -> list[tuple[str, int]]:
    counts = {kind: getattr(event.frame.casualties, kind) for kind in KINDS} if event.frame else {}
    return [(kind, count) for kind, count in counts.items() if count is not None]


def _has_new_toll(event: Event, told: Told) -> bool:
    """One source's word is not enough, and old figures keep coming back."""
    unconfirmed = event.frame.casualties.unconfirmed if event.frame else []
    return any(toll not in told.tolls and toll[0] not in unconfirmed for toll in _tolls(event))
