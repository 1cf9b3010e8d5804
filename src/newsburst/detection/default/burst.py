"""Finding the phrases that far more sources use than the background predicts."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from newsburst.background.counts import ALL_SOURCES, SOURCES
from newsburst.detection.phrases import Phrases
from newsburst.detection.scene import Scene
from newsburst.kernels import Bools, Floats, Ints, kernel
from newsburst.text.tokens import NUMBER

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
    n_sources, observed = phrases.totals[ALL_SOURCES], phrases.counts[:, SOURCES]
    usual = (whole.values[:, SOURCES] + 0.5) / (whole.totals[ALL_SOURCES] + n_sources)
    # A topic that has just been running is news again only when it rises above that level.
    lately = recent.values[:, SOURCES] / max(recent.totals[ALL_SOURCES], n_sources)
    expected = np.maximum(usual, lately) * n_sources + 0.05
    ratio = np.maximum(observed / expected, 1)
    return Bursts(observed, expected, expected * (ratio * np.log(ratio) - ratio + 1))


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
