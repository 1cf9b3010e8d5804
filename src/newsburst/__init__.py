"""Find what happened in social posts and news."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from newsburst.live.monitor import Monitor
    from newsburst.model.errors import NewsburstError, UsageError
    from newsburst.model.event import Alert, Event
    from newsburst.model.frame import Frame
    from newsburst.model.story import Story
    from newsburst.pipeline.api import detect
    from newsburst.pipeline.extraction import extract
    from newsburst.pipeline.results import Events, Stories

__all__ = [
    "Alert",
    "Event",
    "Events",
    "Frame",
    "Monitor",
    "NewsburstError",
    "Stories",
    "Story",
    "UsageError",
    "detect",
    "extract",
]

# Imported on first use, so that `newsburst --help` loads neither Polars nor Numba.
_HOMES = {
    "live.monitor": ("Monitor",),
    "model.errors": ("NewsburstError", "UsageError"),
    "model.event": ("Alert", "Event"),
    "model.frame": ("Frame",),
    "model.story": ("Story",),
    "pipeline.api": ("detect",),
    "pipeline.extraction": ("extract",),
    "pipeline.results": ("Events", "Stories"),
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"newsburst.{home}"), name)
    raise AttributeError(f"module 'newsburst' has no attribute {name!r}")
