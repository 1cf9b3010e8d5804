"""What `watch` and `Monitor` add to the options that they share with `detect`."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self

from newsburst.live.rule import Rule
from newsburst.model.errors import UsageError
from newsburst.model.settings import Settings, parse_duration
from newsburst.pipeline.options import SharedOptions
from newsburst.sources.options import ReadOptions

SHORTEST_WINDOW = timedelta(minutes=1)


@dataclass(frozen=True)
class Plan:
    settings: Settings
    reading: ReadOptions
    rule: Rule
    retention: timedelta

    @classmethod
    def of(
        cls,
        *,
        window: str | timedelta = "30m",
        threshold: float = 0,
        budget: int = 200,
        retention: str | timedelta = "7d",
        **options: Any,
    ) -> Self:
        shared = SharedOptions(window=window, **options)
        reading, settings = shared.reading(), shared.settings()
        if settings.window < SHORTEST_WINDOW:
            raise UsageError("A sliding window cannot be shorter than 1m; try 30m.")
        return cls(settings, reading, Rule(threshold, shared.selection(), budget), parse_duration(retention))
