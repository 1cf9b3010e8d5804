"""A test, far cheaper than detection, of whether the newest posts could have started a story."""

import numpy as np

from newsburst.background.counts import ALL_POSTS, ALL_SOURCES, SOURCES, SQUARES, Counts
from newsburst.background.rolling import Background
from newsburst.detection.context import WindowContext
from newsburst.detection.sparse import column_sizes
from newsburst.kernels import Bools, Hashes, Ints, kernel
from newsburst.text.slots import empty_slots, slot_of
from newsburst.text.tokens import Tokens

LEAST_TEXTS, LEAST_USES = 3, 6
LEAST_RISE = 10
# Of a word's texts, this share must have come since the last look, so a large burst is not looked at anew.
UNSEEN = 0.2
_NO_COUNTS = np.zeros((0, SQUARES + 1), np.int64), np.zeros(ALL_POSTS + 1, np.int64)


def may_burst(
    tokens: Tokens, first_new: int, first_unseen: int, known: Hashes, background: Background
) -> bool:
    """Whether the new posts have words, not `known`, that several texts use and the past hardly does."""
    words, texts = _shared_words(tokens.hashes, tokens.offsets, first_new, first_unseen)
    if texts.sum() < LEAST_USES:
        return False
    past = background.past(Counts(words, *_NO_COUNTS)).whole
    usual = past.values[:, SOURCES] / max(past.totals[ALL_SOURCES], 1)
    has_risen = texts >= LEAST_RISE * usual * len(tokens.traits)
    is_unknown = known.searchsorted(words) == known.searchsorted(words, "right")
    return bool(texts[has_risen & is_unknown].sum() >= LEAST_USES)


def words_of(context: WindowContext, is_chosen: Bools) -> Hashes:
    """Sorted, those that several of the chosen posts use, and the window's others no more often."""
    words = context.words
    columns = words.columns[: words.offsets[-1]]
    uses = column_sizes(words)
    own = np.bincount(columns[is_chosen.repeat(words.sizes)], minlength=words.width)
    return np.sort(context.window.phrases.keys[: words.width][(own > 1) & (2 * own >= uses)])


@kernel
def _shared_words(hashes: Hashes, offsets: Ints, first_new: int, first_unseen: int) -> tuple[Hashes, Ints]:
    slots, met = empty_slots(8 * (len(hashes) - offsets[first_new])), empty_slots(len(offsets))
    for token in range(offsets[first_new], len(hashes)):
        slots[slot_of(slots, hashes[token])] = hashes[token]
    texts, unseen, last_posts = np.zeros((3, len(slots)), np.int64)
    for post in range(1, len(offsets)):
        text = np.uint64(1)
        for token in range(offsets[post - 1], offsets[post]):
            text += hashes[token]
        if met[slot_of(met, text)]:  # A copy.
            continue
        met[slot_of(met, text)] = text
        for token in range(offsets[post - 1], offsets[post]):
            slot = slot_of(slots, hashes[token])
            is_use = slots[slot] != 0 and last_posts[slot] != post
            texts[slot] += is_use
            unseen[slot] += is_use and post > first_unseen
            last_posts[slot] = post
    size = 0
    for slot in range(len(slots)):
        if texts[slot] >= LEAST_TEXTS and unseen[slot] >= UNSEEN * texts[slot]:
            slots[size], texts[size] = slots[slot], texts[slot]
            size += 1
    return slots[:size], texts[:size]
