"""Cutting words into the pieces that have vectors, as WordPiece does: the longest known start, and so on."""

from typing import NamedTuple, Self

import numpy as np

from newsburst.kernels import Bytes, Hashes, Ints, inline, kernel
from newsburst.text.characters import FOLD_BITS, FOLDS, KINDS, PAUSE, SILENT, TABLE_SIZE, decode, kind_of
from newsburst.text.hashing import SEED, absorb, finish
from newsburst.text.slots import look_up, places_in, slot_of
from newsburst.text.tokens import MENTION, Tokens, tokenise

LONGEST_WORD, MOST_PIECES = 32, 6
CONTINUED = ord("#")


class Vocabulary(NamedTuple):
    slots: Hashes
    numbers: Ints

    @classmethod
    def of(cls, keys: Hashes) -> Self:
        return cls(*places_in(keys))

    def split(self, tokens: Tokens, chosen: Ints) -> Ints:
        """For each chosen token, the numbers of its pieces, then -1. An @name has none."""
        pieces = np.full((len(chosen), MOST_PIECES), -1, np.int32)
        pieces[:, 0] = look_up(self.slots, self.numbers, tokens.hashes[chosen])
        places = np.flatnonzero((pieces[:, 0] < 0) & (tokens.flags[chosen] & MENTION == 0))
        pieces[places] = _split(
            tokens.text, *tokens.extents(chosen[places]), self.slots, self.numbers, KINDS, FOLDS
        )
        return pieces


def piece_keys(pieces: list[str]) -> Hashes:
    """Spellings that the tokeniser folds alike get one key. A piece that continues a word starts with ##."""
    tokens = tokenise([piece.removeprefix("##") for piece in pieces])
    continues = np.array([piece.startswith("##") for piece in pieces])
    return _keys(tokens.text, tokens.text_offsets, continues, KINDS, FOLDS)


@inline
def normal_letters(text: Bytes, start: int, end: int, kinds: Bytes, folds: Ints, letters: Ints) -> int:
    """Fills `letters` with the word's normal form, and gives its length."""
    size = 0
    while start < end and size < LONGEST_WORD - 2:
        code, width = decode(text, start)
        kind, start = kind_of(code, kinds), start + width
        folded = 0 if PAUSE <= kind <= SILENT else folds[code] if code < TABLE_SIZE else code
        while folded:
            letters[size], folded, size = folded & (1 << FOLD_BITS) - 1, folded >> FOLD_BITS, size + 1
    return size


@kernel
def _keys(text: Bytes, offsets: Ints, continues: Ints, kinds: Bytes, folds: Ints) -> Hashes:
    keys, letters = np.empty(len(continues), np.uint64), np.empty(LONGEST_WORD, np.int64)
    for piece in range(len(keys)):
        state = absorb(SEED, CONTINUED) if continues[piece] else SEED
        for at in range(normal_letters(text, offsets[piece], offsets[piece + 1] - 1, kinds, folds, letters)):
            state = absorb(state, letters[at])
        keys[piece] = finish(state)
    return keys


@kernel
def _split(
    text: Bytes, starts: Ints, ends: Ints, slots: Hashes, numbers: Ints, kinds: Bytes, folds: Ints
) -> Ints:
    pieces = np.full((len(starts), MOST_PIECES), -1, np.int32)
    letters, states = np.empty(LONGEST_WORD, np.int64), np.empty(LONGEST_WORD, np.uint64)
    for word in range(len(starts)):
        size, first, count = normal_letters(text, starts[word], ends[word], kinds, folds, letters), 0, 0
        while first < size and count < MOST_PIECES:
            state = absorb(SEED, CONTINUED) if first else SEED
            for at in range(first, size):
                states[at] = state = absorb(state, letters[at])
            last = size - 1
            while last >= first:
                slot = slot_of(slots, finish(states[last]))
                if slots[slot]:
                    pieces[word, count], count = numbers[slot], count + 1
                    break
                last -= 1
            first = max(first, last) + 1
    return pieces
