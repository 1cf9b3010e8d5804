"""Telling independent posts from reposts and copies."""

import numpy as np

from newsburst.detection.clauses import LINE, Clauses
from newsburst.detection.credits import BODY
from newsburst.kernels import Bools, Bytes, Hashes, Ints, inline, kernel, subroutine
from newsburst.text.hashing import extend
from newsburst.text.slots import empty_slots, slot_of
from newsburst.text.tokens import MENTION

# Odd multipliers; each orders a post's runs of three words in another way.
ORDERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F)
NO_RUN = np.uint64(2**64 - 1)
# Content words in a row that no two writers hit on alike: anywhere in their texts, and as the whole of one.
PASSAGE, HEADLINE = 10, 6


@inline
def _is_copy(shared: int, one: int, other: int) -> bool:
    """Nearly the same words, or a text of some length quoted or cut short."""
    fewer, more = min(one, other), max(one, other)
    return shared >= 0.8 * more or (
        shared >= 6 and shared >= min(0.9 * fewer, fewer - 1) and shared >= 0.4 * more
    )


@subroutine
def _shares_body(told: Ints, places: Ints, start: int, end: int, other: int, other_end: int) -> bool:
    """Whether two stretches of `told` are one body, under other headlines or cut to other lengths.

    `places` has each word's last place up to `end`.
    """
    longest = length = shared = last = other_last = 0
    place = end
    for at in range(other, other_end):
        if place + 1 < end and told[place + 1] == told[at]:
            place, length = place + 1, length + 1
        elif places[told[at]] >= start:
            # An opening is tried against the opening, as a headline's words come again in its body.
            place, length = start if at == other and told[start] == told[at] else places[told[at]], 1
        else:
            place, length = end, 0
        shared += length > 0
        if length > longest:
            longest, last, other_last = length, place, at
    while (
        longest
        and last - longest >= start
        and other_last - longest >= other
        and told[last - longest] == told[other_last - longest]
    ):
        longest += 1
    shorter = min(end - start, other_end - other)
    if longest >= shorter - 1:
        return longest >= (HEADLINE if last - start == other_last - other == longest - 1 else PASSAGE)
    # A headline has words of its body, which a report does not have of a footer.
    return longest >= max(PASSAGE, shorter / 2) and shared >= longest + 2


@kernel
def _told(clauses: Clauses, words: Ints, parts: Bytes, is_content: Bools) -> tuple[Ints, Ints, Ints]:
    """Where each post starts among the content words of the bodies, where its second line does, and those."""
    by_post, firsts, joints = clauses
    offsets, leads = np.zeros(len(by_post), np.int64), np.full(len(by_post) - 1, -1, np.int64)
    told, sizes, size = np.empty(len(words), np.uint32), np.zeros(len(words) + 1, np.int32), np.uint64(0)
    for token in range(len(words)):
        told[size] = word = np.uint32(words[token])
        size += np.uint64(is_content[word] & (parts[token] == BODY))
        sizes[token + 1] = size
    for post in range(len(leads)):
        offsets[post + 1] = sizes[firsts[by_post[post + 1]]]
        for clause in range(by_post[post] + 1, by_post[post + 1]):
            if joints[clause] & LINE and sizes[firsts[clause]] > offsets[post]:
                leads[post] = sizes[firsts[clause]]
                break
    return offsets, leads, told


@kernel
def find_originals(clauses: Clauses, words: Ints, parts: Bytes, keys: Hashes, is_content: Bools) -> Ints:
    """For each post, the first post with its text.

    A post is compared only with the earlier ones that share a run of three words with it: the first of its
    first or second line, or one of its smallest (MinHash).
    """
    offsets, leads, told = _told(clauses, words, parts, is_content)
    originals, sizes = np.empty(len(leads), np.int32), np.zeros(len(leads), np.int32)
    slots = empty_slots((len(ORDERS) + 2) * len(originals))
    holders = np.empty(len(slots), np.int32)
    places, marks, mark = np.full(len(keys), -1, np.int64), np.zeros(len(keys), np.int64), 0
    for post in range(len(originals)):
        start, end = offsets[post], offsets[post + 1]
        run = np.uint64(0)
        opening = lead = first = second = third = NO_RUN
        size = 0
        for at in range(start, end):
            word = told[np.uint64(at)]
            size += places[word] < start
            places[word] = at
            run = (run << np.uint64(22)) ^ keys[word]  # Earlier words shift out.
            if at >= start + 2:
                opening = run if at == start + 2 else opening
                lead = run if at == leads[post] + 2 else lead
                first = min(first, run * np.uint64(ORDERS[0]))
                second = min(second, run * np.uint64(ORDERS[1]))
                third = min(third, run * np.uint64(ORDERS[2]))
        originals[post], sizes[post], holder = post, size, post
        for smallest in (opening, opening if lead == NO_RUN else lead, first, second, third):
            key = extend(smallest, run if end - start < 3 else np.uint64(0))
            slot = slot_of(slots, key)
            if slots[slot] and originals[post] == post and holders[slot] not in (post, holder):
                holder, shared, mark = holders[slot], 0, mark + 1
                for at in range(offsets[holder], offsets[holder + 1]):
                    word = told[np.uint64(at)]
                    shared += (places[word] >= start) & (marks[word] != mark)
                    marks[word] = mark
                if _is_copy(shared, size, sizes[holder]) or (
                    shared >= HEADLINE
                    and _shares_body(told, places, start, end, offsets[holder], offsets[holder + 1])
                ):
                    originals[post] = originals[holder]
            slots[slot], holders[slot] = key, post
    return originals


@kernel
def hash_texts(offsets: Ints, hashes: Hashes, flags: Bytes, is_label: Bools) -> Hashes:
    """For each post, the hash of its words in order. Function words count, as their lists vary by window."""
    texts = np.zeros(len(offsets) - 1, np.uint64)
    for post in range(len(texts)):
        for token in range(offsets[post], offsets[post + 1]):
            if not (is_label[token] or flags[token] & MENTION):
                texts[post] = extend(texts[post], hashes[token])
    return texts
