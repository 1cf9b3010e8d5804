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
def number_keys(keys: Hashes) -> tuple[Ints, Hashes]:
    """Number the distinct keys in order of appearance; gives each key's number and each number's key."""
    numbers, found = np.empty(len(keys), np.int32), np.empty(len(keys), np.uint64)
    size, done, count = 16, 0, 0
    while size < min(len(keys), 1 << 15):
        size *= 2
    while done < len(keys):
        # A slot holds a number plus one. The table starts small, for the cache, and grows when half full.
        slots, mask = np.zeros(size, np.int32), np.uint64(size - 1)
        for number in range(count):
            slot = found[number] & mask
            while slots[slot]:
                slot = (slot + np.uint64(1)) & mask
            slots[slot] = number + 1
        while done < len(keys) and 2 * count < size:
            slot = keys[done] & mask
            while slots[slot] and found[slots[slot] - 1] != keys[done]:
                slot = (slot + np.uint64(1)) & mask
            if not slots[slot]:
                found[count], slots[slot] = keys[done], count + 1
                count += 1
            numbers[done] = slots[slot] - 1
            done += 1
        size *= 4
    return numbers, found[:count].copy()


@kernel
def places_in(keys: Hashes) -> tuple[Hashes, Ints]:
    """Slots that hold distinct keys, and for each slot its key's place among them, or -1."""
    slots = empty_slots(len(keys))
    places = np.full(len(slots), -1, np.int32)
    for place, key in enumerate(keys):
        slot = slot_of(slots, key)
        slots[slot], places[slot] = key, place
    return slots, places


@kernel
def look_up(slots: Hashes, values: Ints, keys: Hashes) -> Ints:
    """The value in each key's slot."""
    found = np.empty(len(keys), values.dtype)
    for place, key in enumerate(keys):
        found[place] = values[slot_of(slots, key)]
    return found
