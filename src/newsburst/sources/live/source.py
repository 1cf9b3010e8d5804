"""What a live source is."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from email.utils import parsedate_to_datetime
from threading import Event
from typing import Protocol, runtime_checkable

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.tally import Tally
from newsburst.sources.withdrawals import Withdrawal

LONGEST_WAIT = 3600


@dataclass(frozen=True)
class Deleted:
    ids: frozenset[str] = frozenset()
    authors: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.ids or self.authors)

    @staticmethod
    def by(withdrawals: Iterable[Withdrawal]) -> "Deleted":
        named = [(one.field, one.value) for one in withdrawals if one.in_force]
        return Deleted(*(frozenset(value for at, value in named if at == name) for name in ("id", "author")))

    @staticmethod
    def union(parts: Sequence["Deleted"]) -> "Deleted":
        return Deleted(
            frozenset(id for part in parts for id in part.ids),
            frozenset(author for part in parts for author in part.authors),
        )

    def covers(self, post_id: str | None, author: str | None) -> bool:
        return post_id in self.ids or author in self.authors

    def among(self, posts: pl.DataFrame) -> pl.Series:
        return (posts["id"].is_in(list(self.ids)) | posts["author"].is_in(list(self.authors))).fill_null(
            False
        )


@dataclass(frozen=True)
class Arrival:
    """Posts, then edits, then deletions. One with none says that the source is there and has nothing."""

    posts: pl.DataFrame = field(default_factory=POST_SCHEMA.to_frame)
    deleted: Deleted = field(default_factory=Deleted)
    cursor: str | None = None
    backlog: bool = False
    """The source is behind the present, and more follows at once."""
    ordered: bool = False
    """The posts are sorted, so a gap in their times is real."""
    edits: pl.DataFrame = field(default_factory=POST_SCHEMA.to_frame)
    """Each takes the place of the post with its id."""
    stall: str | None = None
    """Why the source, though it answers, seems to have stopped."""

    def __bool__(self) -> bool:
        return bool(len(self.posts) or len(self.edits) or self.deleted)

    def with_edits(self, ids: Iterable[str], versions: pl.DataFrame) -> "Arrival":
        """Of the posts with these `ids`, one whose new version cannot be shown is deleted."""
        gone = Deleted(frozenset(ids).difference(versions["id"]))
        return replace(self, edits=versions, deleted=Deleted.union([self.deleted, gone]))

    @staticmethod
    def union(parts: Sequence["Arrival"]) -> "Arrival":
        full = [part for part in parts if len(part.posts)] or [Arrival()]
        return Arrival(
            full[0].posts if len(full) == 1 else pl.concat(part.posts for part in full).sort("time"),
            Deleted.union([part.deleted for part in parts]),
            ordered=all(part.ordered for part in full),
            edits=pl.concat(part.edits for part in parts),
        )


class Source(Protocol):
    name: str
    """Fit for logs and the database, so without tokens."""
    patience: float
    """The seconds without a post after which it has stalled."""
    has_past: bool
    """Whether it may begin with older posts."""
    head_start: float
    """The most seconds for which the other sources wait for those."""
    tally: Tally

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        """One connection. It ends when the source does, and raises `OutageError` to be tried again."""


@runtime_checkable
class WithOptOuts(Protocol):
    """A source whose authors may opt out of being shown, though their posts do not say so."""

    name: str

    def hidden_among(self, authors: Iterable[str]) -> set[str]: ...


class OutageError(NewsburstError):
    """The source cannot be read for now."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class RefusalError(OutageError):
    """An outage in a source that has worked before, and otherwise a wrong address or token."""


def http_error(status: int, retry_after: str | None) -> OutageError:
    if status == 429:
        return OutageError("the server limits requests (HTTP 429)", seconds_until(retry_after))
    if status in (401, 403):
        return RefusalError(f"the server refuses access (HTTP {status}); check the address and its token")
    if status < 500 and status != 408:
        return RefusalError(f"the server answers HTTP {status}; check the address")
    return OutageError(f"the server answers HTTP {status}", seconds_until(retry_after))


def seconds_until(header: str | None) -> float:
    """A header that gives seconds, an HTTP date or an ISO time."""
    for read in (
        int,
        lambda written: datetime.fromisoformat(written).timestamp() - time.time(),
        lambda written: parsedate_to_datetime(written).timestamp() - time.time(),
    ):
        try:
            return float(min(max(read(header or "0"), 0), LONGEST_WAIT))
        except (ValueError, OverflowError):
            continue
    return 0
