"""Saved tables from phrase hashes to a few numbers, in a file or in Redis."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from newsburst.background.file_table import FileTable, check_writable, write_file
from newsburst.background.redis_table import RedisLocation, RedisTable, publish, without_password
from newsburst.background.rows import Header, Part, Values
from newsburst.kernels import Hashes
from newsburst.model.errors import UsageError

FileName = str | os.PathLike[str]


class SavedTable(Protocol):
    """Read-only and safe to share between threads. Pickling one sends its location, not its rows."""

    header: Header

    def lookup(self, keys: Hashes) -> Values:
        """A row of values for each key; zeros where the key is absent."""

    def parts(self) -> Iterator[Part]:
        """All keys and values in ascending order, a piece at a time."""

    def close(self) -> None:
        """Windows cannot replace a file while it is mapped."""


def open_table(location: FileName, kind: str) -> SavedTable:
    """`kind` is the name of the command that makes such tables."""
    return RedisTable(str(location), kind) if _in_redis(location) else FileTable(_path(location), kind)


def write_table(location: FileName, kind: str, parts: Iterable[Part], meta: dict[str, Any]) -> int:
    """Replace the table, whole or not at all, and give its number of rows.

    Keys ascend across `parts`, and values are two-dimensional. `meta` is read after the last part.
    """
    header = Header(kind=kind, meta=meta)
    if _in_redis(location):
        with TemporaryDirectory(prefix="newsburst-") as folder:
            write_file(Path(folder, kind), header, parts)
            publish(FileTable(Path(folder, kind), kind), str(location))
    else:
        write_file(_path(location), header, parts)
    return header.rows


def check_target(location: FileName, kind: str) -> bool:
    """Refuse a place that cannot be written before any work is spent on it. True if it holds a table."""
    if _in_redis(location):
        return RedisLocation(str(location), kind).exists()
    return check_writable(_path(location), kind)


def edition(location: FileName, kind: str) -> str:
    """Changes whenever the table is written."""
    table = open_table(location, kind)
    return table.edition.hex() if isinstance(table, RedisTable) else str(_path(location).stat().st_mtime_ns)


def describe(location: FileName) -> str:
    """The location as messages and records may show it."""
    return without_password(str(location)) if _in_redis(location) else str(location)


def _path(location: FileName) -> Path:
    return Path(location).expanduser()


def _in_redis(location: FileName) -> bool:
    if not isinstance(location, str) or "://" not in location:
        return False
    if not location.lower().startswith(("redis://", "rediss://")):
        raise UsageError(
            f"{without_password(location)} is neither a file nor a redis:// or rediss:// address."
        )
    return True
