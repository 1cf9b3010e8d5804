"""What deserves an alert."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import sqrt
from typing import Self

from msgspec import Struct

from newsburst.frames.reading.reader import glance
from newsburst.model.errors import UsageError
from newsburst.model.event import Alert, Event
from newsburst.pipeline.selection import Selection
from newsburst.text.tokens import tokenise

LEAST_SOURCES, LEAST_STRENGTH = 4, 45
# In a window with more sources than this, both grow with the root of their number.
ROOMY = 2000
ALERTED_TOLLS = ("dead", "injured", "missing")
DAY = timedelta(days=1)
PAUSE_BEFORE_RISE, PAUSE_BEFORE_FALL = timedelta(minutes=5), timedelta(minutes=30)


def is_breaking(event: Event, window_sources: int) -> bool:
    """Whether enough people report one thing. Talk about a game or a show needs many more of them.

    A few sources are enough where they share several unusual words, and use the words of a report.
    """
    scale, features = sqrt(max(window_sources / ROOMY, 1)), event.why.features
    if not event.kept or event.n_sources < LEAST_SOURCES * scale:
        return False
    agreement = min(features["shared"], 20) * min(features["rise"] / 20, 1)
    talk = min(max(features["personal"], features["reply"] - 0.2), 0.8)
    tone = (1 - talk) * (1 + features["report"]) / 2
    urgency = 1.5 if glance(tokenise([post.text for post in event.evidence])).disaster.mean() > 0.5 else 1
    return event.n_sources * agreement * tone * urgency >= LEAST_STRENGTH * scale


class Announced(Struct, frozen=True):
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

    def alert(self, event: Event, announced: Announced | None, times: list[datetime]) -> Alert | None:
        """For an event of a story that has broken. `times` are those of the last day's alerts."""
        at = event.window_end
        if announced is None:
            is_due = event.score >= self.threshold and self.selection(event)
        else:
            is_due = _has_new_toll(event, announced)
        if not (is_due and self._afford(at, times)):
            return None
        return Alert("update" if announced else "new", at, event)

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
    counts = {kind: getattr(event.frame.casualties, kind) for kind in ALERTED_TOLLS} if event.frame else {}
    return [(kind, count) for kind, count in counts.items() if count is not None]


def _has_new_toll(event: Event, announced: Announced) -> bool:
    """More dead, twice as many injured or missing, or, after a longer pause, fewer dead.

    One source's word is not enough, and old figures keep coming back.
    """
    pause = event.window_end - announced.at
    for kind, count in _tolls(event):
        earlier = [figure for said_kind, figure in announced.tolls if said_kind == kind]
        if count in earlier or (event.frame and kind in event.frame.casualties.unconfirmed):
            continue
        highest = max(earlier, default=0)
        has_risen = count > highest if kind == "dead" else count >= 2 * highest
        if pause >= (PAUSE_BEFORE_RISE if has_risen else PAUSE_BEFORE_FALL) and (has_risen or kind == "dead"):
            return True
    return False
