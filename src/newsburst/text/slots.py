"""Open addressing over 64-bit hashes, for kernels. An empty slot holds 0."""

import numpy as np

from newsburst.kernels import Hashes, Ints, inline, kernel


@kernel
def empty_slots(capacity: int) -> Hashes:
    """Slots for `capacity` keys, with a third or more left free."""
    size = 16
    while 2 * size < 3 * capacity:
        size *= 2
    return np.zeros(size, np.uint64)


@inline
def slot_of(slots: Hashes, key: np.uint64) -> int:
    """The slot that holds the key, or the empty one where it belongs."""
    mask = np.uint64(len(slots) - 1)
    slot = key & mask
    while slots[slot] != key and slots[slot] != 0:
        slot = (slot + np.uint64(1)) & mask
    return int(np.int64(slot))


@kernel
def number_keys(keys: Hashes) -> tuple[Ints, Ints]:
    """Number the distinct keys in order of appearance, and 0 as -1. Also gives each number's first place."""
    slots = empty_slots(len(keys))
    slot_numbers = np.empty(len(slots), np.int32)
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    count = 0
    for i in range(len(keys)):
        if keys[i] == 0:
            numbers[i] = -1
            continue
        slot = slot_of(slots, keys[i])
        if slots[slot] == 0:
            slots[slot], slot_numbers[slot], firsts[count] = keys[i], count, i
            count += 1
        numbers[i] = slot_numbers[slot]
    return numbers, firsts[:count].copy()
