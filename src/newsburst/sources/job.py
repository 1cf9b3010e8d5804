"""The reading of one file or frame."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import polars as pl

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Origin, Tally

Document = Callable[[bytes, Iterator[bytes], "Job"], pl.DataFrame | None]
"""Reads a text file, given as its head and the blocks after it, or leaves it to the other readers."""


class NotPostsError(NewsburstError):
    """The file holds something else. In a folder, it is passed over."""


class NoSuchColumnError(NotPostsError, UsageError):
    """The time or text column that the user named is not there."""


@dataclass(frozen=True)
class Job:
    options: ReadOptions
    tally: Tally
    need_time: bool = True
    origin: Origin = field(default_factory=lambda: Origin("input"))
    zipped: bool = False
    document: Document | None = None


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the messages of errors."""
    try:
        yield
    except NewsburstError as error:
        raise type(error)(f"{name}: {error}") from None
