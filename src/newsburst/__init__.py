"""Find what happened in social posts and news."""

from importlib import import_module
from typing import Any

# Imported on first use, so that `newsburst --help` loads neither Polars nor Numba.
_HOMES = {
    "detect": "pipeline.api",
    "extract": "pipeline.extraction",
    "Monitor": "live.monitor",
    "Alert": "model.event",
    "Event": "model.event",
    "Frame": "model.frame",
    "NewsburstError": "model.errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'newsburst' has no attribute {name!r}")
    return getattr(import_module(f"newsburst.{_HOMES[name]}"), name)
