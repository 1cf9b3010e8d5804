"""Rows of weights, found by the 32-bit hash of a feature."""

from typing import Self

import numpy as np

from newsburst.kernels import Floats, Ints, kernel

STEP = 1 / 32
"""Weights are stored as whole multiples of this, one byte each."""


class Index:
    """Numbers keys from 1. Any other key is 0, whose row of weights is empty.

    A key sits in one of two neighbouring slots, so a look-up never branches.
    Where both are taken, the later key is lost: give the important ones first.
    """

    def __init__(self, keys: Ints) -> None:
        self.keys = keys
        self._slots = _place(keys, 1 << (4 * len(keys)).bit_length())

    def __getitem__(self, keys: Ints) -> Ints:
        return _find(self._slots, keys.ravel()).reshape(keys.shape)


class Weights:
    def __init__(self, keys: Ints, rows: Ints) -> None:
        self.index = Index(keys)
        self.rows = rows

    @classmethod
    def strongest(cls, index: Index, rows: Floats, worth: Floats, limit: int) -> Self:
        """Round trained rows to bytes, and keep the `limit` that are worth most."""
        rounded = np.clip(np.rint(rows / STEP), -127, 127).astype(np.int8)
        order = np.argsort(-worth[1:], kind="stable")[:limit]
        order = order[rounded[order + 1].any(axis=1)]
        return cls(index.keys[order], rounded[np.append(0, order + 1)])


@kernel
def _place(keys: Ints, size: int) -> Ints:
    """A key's low bits choose its slot, which holds its high bits and, in place of the low, its number."""
    slots = np.zeros(size + 1, np.uint32)
    for number in range(len(keys)):
        slot = keys[number] & (size - 1)
        slot += slots[slot] != 0
        if slots[slot] == 0:
            slots[slot] = keys[number] & ~(size - 1) | number + 1
    return slots


@kernel
def _find(slots: Ints, keys: Ints) -> Ints:
    numbers = np.empty(len(keys), np.uint32)
    low = np.uint32(len(slots) - 2)
    for at in range(len(keys)):
        slot, high = keys[at] & low, keys[at] & ~low
        first, second = slots[slot] ^ high, slots[slot + np.uint32(1)] ^ high
        numbers[at] = first if first <= low else second * (second <= low)
    return numbers
