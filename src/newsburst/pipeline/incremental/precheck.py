"""A test, far cheaper than detection, of whether the newest posts could have started a burst."""

import numpy as np

from newsburst.background.counts import ALL_POSTS, ALL_SOURCES, SOURCES, SQUARES, Counts
from newsburst.background.rolling import Background
from newsburst.kernels import Hashes, Ints, kernel
from newsburst.text.slots import empty_slots, slot_of
from newsburst.text.tokens import Tokens

LEAST_POSTS, LEAST_USES = 3, 8
LEAST_RISE = 10
# Of a word's posts, this share must have come since the last look, so a large story is not looked at anew.
UNSEEN = 0.2
_NO_COUNTS = np.zeros((0, SQUARES + 1), np.int64), np.zeros(ALL_POSTS + 1, np.int64)


def may_burst(tokens: Tokens, first_new: int, first_unseen: int, background: Background) -> bool:
    """Whether the new posts have words that several posts of the window use, and the past hardly does."""
    words, posts = _shared_words(tokens.hashes, tokens.offsets, first_new, first_unseen)
    if posts.sum() < LEAST_USES:
        return False
    past = background.past(Counts(words, *_NO_COUNTS)).whole
    usual = past.values[:, SOURCES] / max(past.totals[ALL_SOURCES], 1)
    return bool(posts[posts >= LEAST_RISE * usual * len(tokens.traits)].sum() >= LEAST_USES)


@kernel
def _shared_words(hashes: Hashes, offsets: Ints, first_new: int, first_unseen: int) -> tuple[Hashes, Ints]:
    slots = empty_slots(8 * (len(hashes) - offsets[first_new]))
    for token in range(offsets[first_new], len(hashes)):
        slots[slot_of(slots, hashes[token])] = hashes[token]
    posts, unseen, last_posts = np.zeros((3, len(slots)), np.int64)
    for post in range(1, len(offsets)):
        for token in range(offsets[post - 1], offsets[post]):
            slot = slot_of(slots, hashes[token])
            is_use = slots[slot] != 0 and last_posts[slot] != post
            posts[slot] += is_use
            unseen[slot] += is_use and post > first_unseen
            last_posts[slot] = post
    size = 0
    for slot in range(len(slots)):
        if posts[slot] >= LEAST_POSTS and unseen[slot] >= UNSEEN * posts[slot]:
            slots[size], posts[size] = slots[slot], posts[slot]
            size += 1
    return slots[:size], posts[:size]
