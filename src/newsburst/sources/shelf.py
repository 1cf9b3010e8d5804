"""Tables that must wait for the rest of the input."""

import weakref
from collections.abc import Iterator
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar

import polars as pl

from newsburst.sources.limits import MIB

Label = TypeVar("Label")
MEMORY_BYTES = 32 * MIB


class Shelf(Generic[Label]):
    """The first tables stay in memory, and the others go to a file that has no name."""

    def __init__(self) -> None:
        self._items: list[tuple[Label, pl.DataFrame | int]] = []
        self._size = 0.0
        self._file: IO[bytes] | None = None

    def put(self, label: Label, table: pl.DataFrame) -> None:
        self._size += table.estimated_size()
        if self._size <= MEMORY_BYTES:
            self._items.append((label, table))
            return
        if self._file is None:
            self._file = TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        table.write_ipc(packed := BytesIO(), compression="lz4")
        self._items.append((label, self._file.write(packed.getbuffer())))

    def __iter__(self) -> Iterator[tuple[Label, pl.DataFrame]]:
        if self._file:
            self._file.seek(0)
        for label, item in self._items:
            if isinstance(item, int):
                assert self._file
                item = pl.read_ipc(self._file.read(item))
            yield label, item
