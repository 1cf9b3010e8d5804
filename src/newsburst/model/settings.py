"""The choices that shape a detection run."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from newsburst.model.errors import UsageError

PRESETS = ("default", "duarte", "twevent", "fred")
UNITS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "min": 60, "s": 1}
LONGEST_WINDOW = timedelta(days=366)


@dataclass(frozen=True)
class Settings:
    window: timedelta = timedelta(days=1)
    tz: str = "UTC"
    preset: str = "default"
    lang: str | None = None
    only_lang: tuple[str, ...] = ()
    since: datetime | None = None
    """Earlier posts still teach the background, and begin the stories."""
    until: datetime | None = None
    keep_rejected: bool = False
    frames: bool = True
    anchors: str | None = None
    background: str | None = None
    filter: str | None = None
    stage: Callable[[Any, Any], Any] | None = None
    """The user's own: a `detection.presets.Stage`."""

    def __post_init__(self) -> None:
        if self.preset not in PRESETS:
            raise UsageError(f"There is no preset {self.preset!r}; choose one of {', '.join(PRESETS)}.")
        if not (self.stage is None or callable(self.stage)):
            raise UsageError(f"{self.stage!r} is no stage; pass a function of a context and what was judged.")
        if not timedelta(seconds=1) <= self.window <= LONGEST_WINDOW:
            raise UsageError(f"A window of {self.window} is out of range; choose from 1s to 366d.")
        if self.since and self.until and self.since >= self.until:
            raise UsageError("--since is not before --until, so no post can match; swap or widen them.")


def parse_duration(text: str | timedelta) -> timedelta:
    if isinstance(text, timedelta):
        return text
    match = re.fullmatch(
        rf"(\d{{1,7}}(?:\.\d+)?) ?({'|'.join(UNITS)})", str(text).strip(), re.IGNORECASE | re.ASCII
    )
    if not match:
        raise UsageError(f"{text!r} is not a length of time; write it like 15m, 6h, 1d or 1w.")
    number, unit = match.groups()
    if unit == "M":  # Months to pandas, and minutes to others.
        raise UsageError(
            f"{text!r} could be months or minutes; write {number}m for minutes, or days, like 30d."
        )
    return timedelta(seconds=float(number) * UNITS[unit.lower()])
