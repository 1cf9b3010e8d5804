"""How often Wikipedia makes a phrase a link: equation 13 of Duarte et al. (2019)."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from newsburst.background.rows import frozen
from newsburst.background.table import FileName, SavedTable, open_table
from newsburst.kernels import Bytes, Floats, Hashes, Ints, kernel
from newsburst.text.hashing import extend
from newsburst.text.slots import empty_slots, slot_of
from newsburst.text.tokens import BREAK, tokenise

KIND = "anchors"
LONGEST_PHRASE = 3


@dataclass(frozen=True)
class Anchors:
    table: SavedTable
    """For each phrase: the articles that link it, and the articles that contain it, linked or not."""

    def q(self, keys: Hashes) -> Floats:
        counts = self.table.lookup(keys)
        return counts[:, 0] / np.maximum(counts[:, 1], 1)


def open_anchors(location: FileName) -> Anchors:
    return Anchors(open_table(location, KIND))


def count_links(anchors: pl.Series, articles: Ints) -> tuple[Hashes, Ints]:
    """The anchors that can be segments, and how many articles link each."""
    tokens = tokenise(anchors)
    keys = _whole_phrases(tokens.hashes, tokens.flags, tokens.offsets)
    distinct, numbers = np.unique(keys[keys != 0], return_inverse=True)
    return distinct, _count_articles(numbers.astype(np.int64) << 32 | articles[keys != 0])[1]


def count_mentions(texts: pl.Series, slots: Hashes) -> tuple[Ints, Ints]:
    """The slots whose phrases occur, and how many of the texts hold each."""
    tokens = tokenise(texts)
    # A worker may receive the slots read-only, which would compile the kernel again.
    return _count_articles(_mentions(tokens.hashes, tokens.flags, tokens.offsets, frozen(slots)))


@kernel
def slots_for(keys: Hashes) -> tuple[Hashes, Ints]:
    """A hash set of the keys, and each one's slot."""
    slots, places = empty_slots(len(keys)), np.empty(len(keys), np.uint32)
    for i in range(len(keys)):
        places[i] = slot_of(slots, keys[i])
        slots[places[i]] = keys[i]
    return slots, places


def _count_articles(pairs: Ints) -> tuple[Ints, Ints]:
    """Each pair has a phrase's number in its upper half and an article's in its lower."""
    pairs.sort()
    numbers = pairs[np.diff(pairs, prepend=-1) != 0] >> 32
    firsts = np.flatnonzero(np.diff(numbers, prepend=-1))
    return numbers[firsts], np.diff(firsts, append=len(numbers))


@kernel
def _whole_phrases(hashes: Hashes, flags: Bytes, offsets: Ints) -> Hashes:
    keys = np.zeros(len(offsets) - 1, np.uint64)
    for anchor in range(len(keys)):
        first, end = offsets[anchor], offsets[anchor + 1]
        if first < end <= first + LONGEST_PHRASE:
            keys[anchor] = hashes[first]
            for token in range(first + 1, end):
                if flags[token] & BREAK:
                    keys[anchor] = 0
                    break
                keys[anchor] = extend(keys[anchor], hashes[token])
    return keys


@kernel
def _mentions(hashes: Hashes, flags: Bytes, offsets: Ints, slots: Hashes) -> Ints:
    pairs, count = np.empty(LONGEST_PHRASE * len(hashes), np.int64), 0
    for article in range(len(offsets) - 1):
        end = offsets[article + 1]
        for first in range(offsets[article], end):
            key = hashes[first]
            for token in range(first + 1, first + 1 + LONGEST_PHRASE):
                slot = slot_of(slots, key)
                pairs[count] = slot << 32 | article
                count += slots[slot] != 0
                if token == end or flags[token] & BREAK:
                    break
                key = extend(key, hashes[token])
    return pairs[:count]
