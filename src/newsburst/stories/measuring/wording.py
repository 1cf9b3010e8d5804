"""A window's posts as the tracker sees them: their words, how telling each is, and what they mean."""

from typing import NamedTuple

import numpy as np

from newsburst.background.counts import ALL_SOURCES, ALL_WORDS, SOURCES
from newsburst.background.everyday import everyday_rates
from newsburst.detection.default.cold_start import ENOUGH_WORDS
from newsburst.detection.scene import Scene
from newsburst.detection.sparse import Rows
from newsburst.kernels import Bools, Floats, Hashes, Ints, kernel
from newsburst.text.slots import places_in
from newsburst.text.vectors.table import DIMENSIONS, Directions, cosine, set_direction, word_vectors

# Rarity is the negative logarithm of a word's usual rate. The cap makes it mean the same in any stream.
LEAST_RARITY, MOST_RARITY = 0.3, 10.0
# Imagined texts without the word, so that a story's first few posts in a short past do not make it common.
DOUBT = 2000
SAME_MEANING = 0.95


class Wording(NamedTuple):
    words: Rows
    """By post, as are the next four."""
    vectors: Directions
    times: Floats
    """Seconds since 1970."""
    is_original: Bools
    follows: Ints
    """A copy's original, if they mean the same: not so where another town is put into a set phrase."""
    keys: Hashes
    """By word, as are the next four."""
    rarity: Floats
    word_vectors: Directions
    uses: Floats
    """The distinct texts that hold it."""
    fresh_uses: Floats
    """Those of them that no earlier step has met."""
    slots: Hashes
    """The words by key."""
    numbers: Ints
    mean: Floats
    """Of the posts' vectors."""


def wording_of(scene: Scene, met_until: float = -np.inf) -> Wording:
    """Where a window slides, its posts up to a time have been met before."""
    window, words = scene.window, scene.words
    times = window.times / 1e6
    is_original = window.originals == np.arange(len(window.posts))
    rarity = np.clip(-np.log(_usual_rates(scene)), LEAST_RARITY, MOST_RARITY).astype(np.float32)
    directions, lengths = word_vectors(window.tokens, window.phrases.firsts[: words.width])
    vectors, mean, uses, fresh_uses = _summed(
        words, directions, lengths * rarity, is_original, times > met_until
    )
    keys = window.phrases.keys[: words.width]
    return Wording(
        words, vectors, times, is_original, _follows(window.originals, vectors),
        keys, rarity, directions, uses, fresh_uses, *places_in(keys), mean,
    )  # fmt: skip


def _usual_rates(scene: Scene) -> Floats:
    """The share of texts that would use each word if nothing happened."""
    phrases, past, n_words = scene.window.phrases, scene.past.whole, scene.words.width
    sources, past_sources = max(phrases.totals[ALL_SOURCES], 1), past.totals[ALL_SOURCES]
    rates: Floats = (past.values[:n_words, SOURCES] + 0.5) / (past_sources + DOUBT)
    if past.totals[ALL_WORDS] < ENOUGH_WORDS:
        rates = np.maximum(
            rates, everyday_rates(phrases.keys[:n_words]) * phrases.totals[ALL_WORDS] / sources
        )
    return rates


@kernel
def _follows(originals: Ints, vectors: Directions) -> Ints:
    follows = originals.copy()
    for post, original in enumerate(originals):
        if original != post and cosine(vectors[post], vectors[original]) < SAME_MEANING:
            follows[post] = post
    return follows


@kernel
def _summed(
    words: Rows, directions: Directions, weights: Floats, is_original: Bools, is_fresh: Bools
) -> tuple[Directions, Floats, Floats, Floats]:
    vectors, vector = np.empty((len(is_fresh), DIMENSIONS), np.int8), np.empty(DIMENSIONS, np.float32)
    uses, fresh_uses = np.zeros(words.width, np.float32), np.zeros(words.width, np.float32)
    mean = np.zeros(DIMENSIONS, np.float32)
    for post in range(len(vectors)):
        vector[:] = 0
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            direction, weight = directions[word], weights[word]
            for at in range(DIMENSIONS):
                vector[at] += np.float32(direction[at]) * weight
            uses[word] += is_original[post]
            fresh_uses[word] += is_original[post] and is_fresh[post]
        own = vectors[post]
        set_direction(own, vector)
        for at in range(DIMENSIONS):
            mean[at] += np.float32(own[at]) * np.float32(1 / len(vectors))
    return vectors, mean, uses, fresh_uses
