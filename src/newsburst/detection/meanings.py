"""What a window's words and posts mean, and how telling each word is."""

from typing import NamedTuple

import numpy as np

from newsburst.background.counts import ALL_SOURCES, ALL_WORDS, SOURCES, Counts
from newsburst.background.everyday import ENOUGH_WORDS, everyday_rates
from newsburst.cores import across_cores
from newsburst.detection.sparse import Rows
from newsburst.detection.window import Window
from newsburst.kernels import Floats, kernel
from newsburst.text.vectors.table import DIMENSIONS, Directions, set_direction, word_vectors

# Rarity is the negative logarithm of a word's usual rate. The cap makes it mean the same in any stream.
LEAST_RARITY, MOST_RARITY = 0.3, 10.0
# Imagined texts without the word, so that a story's first few posts in a short past do not make it common.
DOUBT = 2000


class Meanings(NamedTuple):
    rarity: Floats
    """By word, as are the next two."""
    word_vectors: Directions
    lengths: Floats
    vectors: Directions
    """By post."""
    mean: Floats
    """Of the posts' vectors."""


def meanings_of(window: Window, words: Rows, past: Counts) -> Meanings:
    rates = _usual_rates(window, words.width, past)
    rarity = np.clip(-np.log(rates), LEAST_RARITY, MOST_RARITY).astype(np.float32)
    directions, lengths = word_vectors(window.tokens, window.phrases.firsts[: words.width])
    vectors, weights = np.empty((len(window.posts), DIMENSIONS), np.int8), lengths * rarity
    sums = across_cores(lambda part: _sum(words.part(part), directions, weights, vectors[part]), len(vectors))
    return Meanings(rarity, directions, lengths, vectors, sum(sums[1:], sums[0]) / len(vectors))


def _usual_rates(window: Window, n_words: int, past: Counts) -> Floats:
    """The share of texts that would use each word if nothing happened."""
    phrases = window.phrases
    sources, past_sources = max(phrases.totals[ALL_SOURCES], 1), past.totals[ALL_SOURCES]
    rates: Floats = (past.values[:n_words, SOURCES] + 0.5) / (past_sources + DOUBT)
    if past.totals[ALL_WORDS] < ENOUGH_WORDS:
        rates = np.maximum(
            rates, everyday_rates(phrases.keys[:n_words]) * phrases.totals[ALL_WORDS] / sources
        )
    return rates


@kernel
def _sum(words: Rows, directions: Directions, weights: Floats, vectors: Directions) -> Floats:
    """Fills in the posts' `vectors`, and gives their total."""
    vector, total = np.empty(DIMENSIONS, np.float32), np.zeros(DIMENSIONS, np.float32)
    for post in range(len(vectors)):
        vector[:] = 0
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            direction, weight = directions[word], weights[word]
            for at in range(DIMENSIONS):
                vector[at] += np.float32(direction[at]) * weight
        own = vectors[post]
        set_direction(own, vector)
        for at in range(DIMENSIONS):
            total[at] += np.float32(own[at])
    return total
