"""The reading of one file or frame."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from newsburst.model.errors import NewsburstError
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Origin, Tally


class NotPostsError(NewsburstError):
    """The file holds something else. In a folder, it is passed over."""


@dataclass(frozen=True)
class Job:
    options: ReadOptions
    tally: Tally
    need_time: bool = True
    origin: Origin = field(default_factory=lambda: Origin("input"))
    zipped: bool = False


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the messages of errors."""
    try:
        yield
    except NewsburstError as error:
        raise type(error)(f"{name}: {error}") from None
