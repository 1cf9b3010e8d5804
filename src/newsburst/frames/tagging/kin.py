"""Words of like meaning, by the shipped vectors: broad families, and close kin within each.

What was learnt about "Patna" or "perished" then carries over to words that no labelled article has.
"""

from typing import NamedTuple

import numpy as np

from newsburst.frames.tagging.weights import Index
from newsburst.frames.tagging.words import TaggerWords, Trait
from newsburst.kernels import Ints, inline, kernel
from newsburst.text.tokens import tokenise
from newsburst.text.vectors.table import DIMENSIONS, Directions, cosine, word_vectors

BRANCHES = 16


class Kinship(NamedTuple):
    centres: Directions
    """For each family, its own centre and then those of its `BRANCHES` kin."""
    known: Index
    """The training words, so that only the others need a vector."""
    kin: Ints

    def mark(self, words: TaggerWords, chosen: Ints) -> None:
        """Give the chosen words their kin, counted from 1. A word without a vector has 0."""
        numbers = self.known[words.traits[chosen, Trait.WORD]]
        words.traits[chosen, Trait.KIN] = self.kin[numbers]
        new = np.unique(chosen[numbers == 0])
        if len(new) and len(self.centres):
            words.traits[new, Trait.KIN] = nearest_kin(directions_of(words, new), self.centres)


def directions_of(words: TaggerWords, chosen: Ints) -> Directions:
    """That of each chosen word's first token, or zeros."""
    owners = np.searchsorted(words.offsets, chosen, "right") - 1
    places = zip(owners.tolist(), words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)
    tokens = tokenise([words.texts[text][start:end] for text, start, end in places])
    worded = np.diff(tokens.offsets) > 0
    directions = np.zeros((len(chosen), DIMENSIONS), np.int8)
    directions[worded] = word_vectors(tokens, tokens.offsets[:-1][worded])[0]
    return directions


@inline
def _nearest(direction: Directions, centres: Directions) -> int:
    best, most = 0, -1.0
    for at in range(len(centres)):
        likeness = cosine(direction, centres[at])
        if likeness > most:
            best, most = at, likeness
    return best


@kernel
def nearest_kin(directions: Directions, centres: Directions) -> Ints:
    kin, families = np.zeros(len(directions), np.uint16), centres[:, 0].copy()
    for word in range(len(directions)):
        if directions[word].any():
            family = _nearest(directions[word], families)
            kin[word] = 1 + family * BRANCHES + _nearest(directions[word], centres[family][1:])
    return kin
