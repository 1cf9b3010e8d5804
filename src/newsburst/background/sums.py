"""Adding up rows by key, for more keys than fit in memory."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from newsburst.background.rows import Part, Values
from newsburst.kernels import Hashes, Ints

BYTES_IN_MEMORY = 32 << 20
RANGES = 256


class Sums:
    """Writes sorted runs to `scratch`, then merges them one range of keys at a time."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self.scratch = scratch
        self.held: list[Part] = []
        self.bytes_held = 0
        self.runs: list[Ints] = []
        """For each run, the byte at which each range starts."""

    def add(self, keys: Hashes, values: Values) -> None:
        """`values` has the same type and columns each time."""
        if self.bytes_held >= BYTES_IN_MEMORY:
            self._spill()
        self.row = np.dtype([("key", np.uint64), ("values", values.dtype, values.shape[1:])])
        self.held.append((keys, values))
        self.bytes_held += keys.nbytes + values.nbytes

    def parts(self) -> Iterator[Part]:
        if not self.runs:
            yield _add_up(self.held)
            return
        self._spill()
        for part in range(RANGES):
            pieces = []
            for starts in self.runs:
                self.scratch.seek(starts[part])
                rows = np.frombuffer(self.scratch.read(starts[part + 1] - starts[part]), self.row)
                pieces.append((rows["key"], rows["values"]))
            yield _add_up(pieces)

    def _spill(self) -> None:
        keys, values = _add_up(self.held)
        self.held, self.bytes_held = [], 0
        rows = np.empty(len(keys), self.row)
        rows["key"], rows["values"] = keys, values
        firsts = np.searchsorted(keys, np.arange(RANGES, dtype=np.uint64) * np.uint64(2**64 // RANGES))
        self.runs.append(self.scratch.seek(0, 2) + np.append(firsts, len(keys)) * self.row.itemsize)
        self.scratch.write(rows.tobytes())


def _add_up(parts: list[Part]) -> Part:
    keys, values = np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])
    if not len(keys):
        return keys, values
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    return keys[firsts], np.add.reduceat(values.take(order, axis=0), firsts, dtype=values.dtype)
