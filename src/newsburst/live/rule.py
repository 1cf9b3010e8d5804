"""Which alerts the user has asked for, and how many."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.pipeline.selection import Selection

DAY = timedelta(days=1)


@dataclass
class Rule:
    threshold: float
    selection: Selection
    budget: int
    since: datetime | None = None
    """Stories are stored from the start, but not announced before this."""
    _is_spent: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise UsageError(f"A threshold of {self.threshold} is out of range; scores run from 0 to 1.")
        if self.budget < 1:
            raise UsageError(f"A budget of {self.budget} allows no alert; give 1 or more.")

    def wants(self, event: Event) -> bool:
        is_timely = not self.since or event.window_end >= self.since
        return is_timely and event.score >= self.threshold and self.selection(event)

    def affords(self, at: datetime, times: list[datetime]) -> bool:
        """`times` are those of the last day's alerts, and gain this one."""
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
