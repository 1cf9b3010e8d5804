"""Telling independent posts from reposts and copies."""

import numpy as np

from newsburst.kernels import Bools, Hashes, Ints, inline, kernel
from newsburst.text.hashing import extend
from newsburst.text.slots import empty_slots, slot_of

# Odd multipliers; each orders a post's runs of three words in another way.
ORDERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F)
NO_RUN = np.uint64(2**64 - 1)


@inline
def _is_copy(shared: int, one: int, other: int) -> bool:
    """Nearly the same words, or a text of some length quoted or cut short."""
    fewer, more = min(one, other), max(one, other)
    return shared >= 0.8 * more or (
        shared >= 6 and shared >= min(0.9 * fewer, fewer - 1) and shared >= 0.4 * more
    )


@kernel
def find_originals(offsets: Ints, words: Ints, keys: Hashes, is_content: Bools) -> Ints:
    """For each post, the first post with its text.

    A post is compared only with the earlier ones that share its first run of three words, or one of its
    smallest (MinHash).
    """
    originals, sizes = np.empty(len(offsets) - 1, np.int32), np.zeros(len(offsets) - 1, np.int32)
    slots = empty_slots((len(ORDERS) + 1) * len(originals))
    holders = np.empty(len(slots), np.int32)
    marks = np.zeros(len(keys), np.int64)
    for post in range(len(originals)):
        mark = 8 * (post + 1)
        run = np.uint64(0)
        opening = first = second = third = NO_RUN
        size = 0
        for token in range(offsets[post], offsets[post + 1]):
            word = words[token]
            if is_content[word] and marks[word] < mark:
                marks[word] = mark
                size += 1
                run = (run << np.uint64(22)) ^ keys[word]  # Earlier words shift out.
                if size >= 3:
                    opening = run if size == 3 else opening
                    first = min(first, run * np.uint64(ORDERS[0]))
                    second = min(second, run * np.uint64(ORDERS[1]))
                    third = min(third, run * np.uint64(ORDERS[2]))
        originals[post], sizes[post] = post, size
        for smallest in (opening, first, second, third):
            key = extend(smallest, run if size < 3 else np.uint64(0))
            slot = slot_of(slots, key)
            if slots[slot] and originals[post] == post:
                holder, shared = holders[slot], 0
                mark += 1
                for token in range(offsets[holder], offsets[holder + 1]):
                    if 8 * (post + 1) <= marks[words[token]] < mark:
                        marks[words[token]] = mark
                        shared += 1
                if _is_copy(shared, size, sizes[holder]):
                    originals[post] = originals[holder]
            slots[slot], holders[slot] = key, post
    return originals


@kernel
def hash_texts(offsets: Ints, words: Ints, keys: Hashes, is_content: Bools) -> Hashes:
    """For each post, the hash of its content words in order."""
    hashes = np.zeros(len(offsets) - 1, np.uint64)
    for post in range(len(hashes)):
        for token in range(offsets[post], offsets[post + 1]):
            if is_content[words[token]]:
                hashes[post] = extend(hashes[post], keys[words[token]])
    return hashes
