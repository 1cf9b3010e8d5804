"""A table in a memory-mapped file: signature, rows, bucket starts, JSON header, the header's length."""

import mmap
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from msgspec import json

from newsburst.background.rows import (
    Header,
    OtherKindError,
    Part,
    Values,
    bucket_starts,
    find,
    pack,
    read_header,
)
from newsburst.kernels import Hashes
from newsburst.model.errors import NewsburstError
from newsburst.model.files import check_parent, whole_file

SIGNATURE = b"newsburst table\n"
ROWS_PER_PART = 1 << 18


class FileTable:
    def __init__(self, path: Path, kind: str) -> None:
        if not path.is_file():
            raise NewsburstError(f"There is no file {path}; make one with `newsburst {kind} ... -o {path}`.")
        if not _signed(path):
            raise NewsburstError(f"{path} was not made by `newsburst {kind}`; run that command on it first.")
        with path.open("rb") as file:
            self.data = data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        length = int.from_bytes(data[-8:], "little")
        self.path = path.resolve()
        self.header = header = read_header(
            data[-8 - length : -8] if length < len(data) else b"", kind, str(path)
        )
        words, buckets = header.rows * header.words, 2**header.bits + 1
        if len(SIGNATURE) + 8 * (words + buckets) + length + 8 != len(data):
            raise NewsburstError(
                f"{path} is damaged; copy it again, or make it again with `newsburst {kind}`."
            )
        self.rows = np.frombuffer(data, np.uint64, words, len(SIGNATURE)).reshape(-1, header.words)
        self.starts = np.frombuffer(data, np.int64, buckets, len(SIGNATURE) + 8 * words)

    def __reduce__(self) -> tuple[type["FileTable"], tuple[Path, str]]:
        return FileTable, (self.path, self.header.kind)

    def lookup(self, keys: Hashes) -> Values:
        return self.header.values(find(self.rows, self.starts, keys))

    def parts(self) -> Iterator[Part]:
        for start in range(0, len(self.rows), ROWS_PER_PART):
            rows = self.rows[start : start + ROWS_PER_PART].copy()
            if hasattr(mmap, "MADV_DONTNEED"):  # Or the whole file would end up in this process's memory.
                self.data.madvise(mmap.MADV_DONTNEED)
            yield rows[:, 0], self.header.values(rows)

    def close(self) -> None:
        del self.rows, self.starts
        self.data.close()


def check_writable(path: Path, kind: str) -> bool:
    """True if a table is there already."""
    check_parent(path)
    TemporaryFile(dir=path.parent).close()
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return False
    if not _signed(path):
        raise NewsburstError(f"{path} exists and is not a newsburst table; name another file to write.")
    try:
        FileTable(path, kind).close()
    except OtherKindError:
        raise NewsburstError(f"{path} holds the other kind of table; name another file to write.") from None
    except NewsburstError:
        pass  # An outdated or damaged table is there to be replaced.
    return True


def _signed(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE


def write_file(path: Path, header: Header, parts: Iterable[Part]) -> None:
    with whole_file(path) as draft, draft.open("wb") as file:
        file.write(SIGNATURE)
        for rows in pack(parts, header):
            file.write(rows.data)
        file.flush()
        starts = np.zeros(2**header.bits + 1, np.int64)
        for start in range(0, header.rows, 4 * ROWS_PER_PART):
            shape = (min(4 * ROWS_PER_PART, header.rows - start), header.words)
            offset = len(SIGNATURE) + 8 * start * header.words
            starts += bucket_starts(np.memmap(draft, np.uint64, "r", offset, shape), header.bits)
        encoded = json.encode(header)
        file.write(starts.data)
        file.write(encoded + len(encoded).to_bytes(8, "little"))
