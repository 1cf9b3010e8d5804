"""Rows of a saved table: a phrase's hash and its values, side by side so that one memory read finds both."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from msgspec import DecodeError, Struct, json
from numpy.typing import NDArray

from newsburst.kernels import Hashes, Ints, kernel
from newsburst.model.errors import NewsburstError
from newsburst.text.hashing import HASH_VERSION

FORMAT_VERSION = 1
ROWS_PER_BUCKET = 8

Values = NDArray[Any]
Part = tuple[Hashes, Values]


class OtherKindError(NewsburstError):
    """Anchors were given as a background, or the reverse."""


class Versions(Struct, kw_only=True):
    format: int = FORMAT_VERSION
    hashes: int = HASH_VERSION


class Header(Versions, kw_only=True):
    kind: str
    meta: dict[str, Any]
    dtype: str = "<u4"
    columns: int = 0
    rows: int = 0

    @property
    def words(self) -> int:
        """The width of a row, in 64-bit words."""
        return 1 + (self.columns * np.dtype(self.dtype).itemsize + 7) // 8

    @property
    def bits(self) -> int:
        """How many leading bits of a key name its bucket."""
        return max(1, (self.rows // ROWS_PER_BUCKET).bit_length())

    def values(self, rows: Hashes) -> Values:
        return rows[:, 1:].view(self.dtype)[:, : self.columns]


def read_header(encoded: bytes, kind: str, name: str) -> Header:
    remedy = f"make it again with `newsburst {kind}`."
    try:
        versions = json.decode(encoded, type=Versions)
        if versions.format > FORMAT_VERSION or versions.hashes > HASH_VERSION:
            raise NewsburstError(f"{name} was made by a newer newsburst; upgrade, or {remedy}")
        if versions != Versions():
            raise NewsburstError(f"{name} was made by an older newsburst; {remedy}")
        header = json.decode(encoded, type=Header)
    except (DecodeError, UnicodeDecodeError):
        raise NewsburstError(f"{name} is damaged or cut off; copy it again, or {remedy}") from None
    if header.kind != kind:
        raise OtherKindError(f"{name} was made by `newsburst {header.kind}`; give it to --{header.kind}.")
    return header


def pack(parts: Iterable[Part], header: Header) -> Iterator[Hashes]:
    """Turn keys and values into rows, and note their type and number in `header`."""
    last = -1
    for keys, values in parts:
        header.dtype, header.columns = values.dtype.str, values.shape[1]
        if not len(keys):
            continue
        if int(keys[0]) <= last or (keys[1:] <= keys[:-1]).any():
            raise ValueError("A table's keys must be distinct and ascending.")
        last = int(keys[-1])
        rows = np.zeros((len(keys), header.words), np.uint64)
        rows[:, 0] = keys
        header.values(rows)[:] = values
        header.rows += len(rows)
        yield rows


def bucket_starts(rows: Hashes, bits: int) -> Ints:
    """Where each bucket's rows begin, and where the last one's end."""
    starts = np.zeros(2**bits + 1, np.int64)
    _count_buckets(frozen(rows), np.uint64(64 - bits), starts)
    return np.cumsum(starts, out=starts)


def find(rows: Hashes, starts: Ints, keys: Hashes) -> Hashes:
    """The row of each key, with zero values where there is none."""
    shift = np.uint64(65 - (len(starts) - 1).bit_length())
    return _find(frozen(rows), frozen(starts), shift, frozen(np.ascontiguousarray(keys, np.uint64)))


def frozen(array: Values) -> Values:
    # Mapped files are read-only. Passing everything so gives each kernel one signature to compile.
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view


@kernel
def _count_buckets(rows: Hashes, shift: np.uint64, counts: Ints) -> None:
    for row in range(len(rows)):
        counts[np.int64(rows[row, 0] >> shift) + 1] += 1


@kernel
def _find(rows: Hashes, starts: Ints, shift: np.uint64, keys: Hashes) -> Hashes:
    found = np.zeros((len(keys), rows.shape[1]), np.uint64)
    # Two loops, so that the processor overlaps the cache misses of the first.
    bounds = np.empty((len(keys), 2), np.int64)
    for i in range(len(keys)):
        bucket = np.int64(keys[i] >> shift)
        bounds[i, 0] = max(starts[bucket], 0)  # A damaged file must not lead outside itself.
        bounds[i, 1] = min(starts[bucket + 1], len(rows))
    for i in range(len(keys)):
        row, end = bounds[i, 0], bounds[i, 1]
        while end - row > 4 * ROWS_PER_BUCKET:
            middle = (row + end) // 2
            if rows[middle, 0] <= keys[i]:
                row = middle
            else:
                end = middle
        while row < end and rows[row, 0] < keys[i]:
            row += 1
        if row < end and rows[row, 0] == keys[i]:
            for word in range(rows.shape[1]):
                found[i, word] = rows[row, word]
    return found
