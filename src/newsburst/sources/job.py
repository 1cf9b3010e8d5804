"""The reading of one file or frame."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import polars as pl

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.sources.dates.order import DateOrder
from newsburst.sources.options import ReadOptions
from newsburst.sources.outlets import AuthorlessPosts
from newsburst.sources.shelf import Shelf
from newsburst.sources.tally import Origin, Tally
from newsburst.sources.withdrawals import Withdrawals

Document = Callable[[bytes, Iterator[bytes], "ReadJob"], pl.DataFrame | None]
"""Reads a text file, given as its head and the blocks after it, or leaves it to the other readers."""


class NotPostsError(NewsburstError):
    """The file holds something else. In a folder, it is passed over."""


class NoSuchColumnError(NotPostsError, UsageError):
    """The time or text column that the user named is not there."""


@dataclass(frozen=True)
class Pending:
    """What only the whole input can settle."""

    orders: list[DateOrder] = field(default_factory=list)
    undated: Shelf[tuple["ReadJob", DateOrder]] = field(default_factory=Shelf)
    authorless: AuthorlessPosts = field(default_factory=AuthorlessPosts)
    withdrawals: Withdrawals = field(default_factory=Withdrawals)
    clippings: list[tuple["ReadJob", dict[str, Any]]] = field(default_factory=list)


@dataclass(frozen=True)
class ReadJob:
    options: ReadOptions
    tally: Tally
    need_time: bool = True
    origin: Origin = field(default_factory=lambda: Origin("input"))
    zipped: bool = False
    document: Document | None = None
    among_others: bool = False
    """The input has other files too."""
    outlet: str | None = None
    """What the file's place in a folder would call its source."""
    place: PurePath | None = None
    """The file's path inside its folder or archive."""
    may_withdraw: bool = False
    """A later record may take a post back."""
    pending: Pending = field(default_factory=Pending)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the messages of errors."""
    try:
        yield
    except NewsburstError as error:
        raise type(error)(f"{name}: {error}") from None
