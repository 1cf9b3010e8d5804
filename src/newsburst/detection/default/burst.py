"""Finding the phrases that far more sources use than the background predicts."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np

from newsburst.background.counts import ALL_SOURCES, ALL_WORDS, SOURCES
from newsburst.background.everyday import everyday_rates
from newsburst.background.rolling import ENOUGH_PAST
from newsburst.detection.phrases import Phrases
from newsburst.detection.scene import Scene
from newsburst.kernels import Bools, Floats, Ints, kernel
from newsburst.text.tokens import NUMBER

# A past of fewer words says too little about which are common.
ENOUGH_WORDS = 100_000
LEAST_SURPRISE = 4.0
PHRASES_PER_ROOT = 5
# A phrase gives way to a longer one that has this share of its sources.
ABSORBED = 0.75


class Bursts(NamedTuple):
    """By phrase."""

    observed: Ints
    expected: Floats
    surprise: Floats
    """The Poisson log-likelihood ratio of the observed number of sources against the expected."""


def measure_bursts(scene: Scene) -> Bursts:
    phrases, (whole, recent) = scene.window.phrases, scene.past
    observed, size, past_size = (
        phrases.counts[:, SOURCES],
        phrases.totals[ALL_WORDS] + 1,
        whole.totals[ALL_WORDS],
    )
    usual = whole.values[:, SOURCES] * (size / max(past_size, 1))
    doubt = max(0, 1 - past_size / max(ENOUGH_WORDS, ENOUGH_PAST * size))
    if doubt:
        usual = usual * (1 - doubt) + _expected_without_past(scene) * doubt
    # A topic that has just been running is news again only when it rises above that level.
    lately = recent.values[:, SOURCES] * (size / max(recent.totals[ALL_WORDS], ENOUGH_PAST * size))
    expected = np.maximum(usual, lately) + (0.05 + 0.5 * size / (past_size + size))
    ratio = np.maximum(observed / expected, 1)
    return Bursts(observed, expected, expected * (ratio * np.log(ratio) - ratio + 1))


def _expected_without_past(scene: Scene) -> Floats:
    """The most of three guesses: everyday use, a word's use all through the window, and words meeting by chance."""
    phrases, words = scene.window.phrases, scene.words
    size, observed = phrases.totals[ALL_WORDS] + 1, phrases.counts[:, SOURCES]
    quarters = words.offsets[np.linspace(0, len(words.sizes), 5).astype(int)]
    uses = np.array([np.bincount(words.columns[a:b], minlength=words.width) for a, b in pairwise(quarters)])
    steady = observed[: words.width] * 4 * uses.min(axis=0) / np.maximum(uses.sum(axis=0), 1)
    firsts, lengths = phrases.firsts[words.width :], phrases.lengths[words.width :]
    heads, tails = phrases.at[lengths - 2, firsts], phrases.at[0, firsts + lengths - 1]
    chance = observed[heads] * observed[tails] / size
    return np.maximum(everyday_rates(phrases.keys) * size, np.concatenate([steady / 2, chance * 2]))


def word_weights(scene: Scene, bursts: Bursts) -> Floats:
    """How much each word says about what happened: it is rare in the past, and most of its uses are new."""
    n_words, n_sources = len(scene.window.is_content), scene.window.phrases.totals[ALL_SOURCES]
    observed, expected = bursts.observed[:n_words], bursts.expected[:n_words]
    rarity = np.log(1 + n_sources / (expected + 1))
    novelty = np.maximum(1 - expected / np.maximum(observed, 1), 0)
    weights: Floats = (rarity * novelty * (observed >= 2)).astype(np.float32)
    return weights


def bursty_phrases(scene: Scene, bursts: Bursts) -> Ints:
    """The most surprising phrases that can stand alone, strongest first."""
    window = scene.window
    found = np.flatnonzero((bursts.surprise >= LEAST_SURPRISE) & (bursts.observed >= 2))
    found = found[_stand_alone(window.phrases, window.tokens.flags, window.is_content, found)]
    strength = bursts.surprise[found] * np.exp(scene.q(found))
    most = int(PHRASES_PER_ROOT * sqrt(window.phrases.totals[ALL_SOURCES]))
    return found[np.argsort(-strength, kind="stable")[:most]]


@kernel
def _stand_alone(phrases: Phrases, flags: Ints, is_content: Bools, found: Ints) -> Bools:
    """Not "of the", "killed in" or "12", nor "Bader" where nearly everyone wrote "Ruth Bader Ginsburg"."""
    at, alone = phrases.at, np.empty(len(found), np.bool_)
    absorbed = np.zeros(len(phrases.keys), np.bool_)
    for place in range(len(found) - 1, -1, -1):  # Longer phrases first.
        phrase = found[place]
        first, length = phrases.firsts[phrase], np.int64(phrases.lengths[phrase])
        last = first + length - 1
        is_whole = (
            is_content[at[0, first]] and is_content[at[0, last]] and not flags[first] & flags[last] & NUMBER
        )
        alone[place] = is_whole and not absorbed[phrase]
        for n in range(length - 1 if alone[place] else 0):
            for start in range(first, last - n + 1):
                if phrases.counts[phrase, SOURCES] >= ABSORBED * phrases.counts[at[n, start], SOURCES]:
                    absorbed[at[n, start]] = True
    return alone
