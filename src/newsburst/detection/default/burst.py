"""Finding the phrases that far more sources use than the background predicts."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from newsburst.background.counts import ALL_SOURCES, ALL_WORDS, SOURCES
from newsburst.background.everyday import ENOUGH_WORDS
from newsburst.background.rolling import ENOUGH_PAST
from newsburst.detection.context import WindowContext
from newsburst.detection.cues import BITS
from newsburst.detection.default.cold_start import with_little_past
from newsburst.detection.phrases import Phrases
from newsburst.kernels import Bools, Floats, Ints, kernel
from newsburst.text.tokens import NUMBER

# How much of a word's recent use counts against its weight.
STALE = 0.2
LEAST_SURPRISE = 3.4
# How many phrases go on: this many for each square root of the sources, or in a large window this share.
PHRASES_PER_ROOT, PHRASES_PER_SOURCE, MOST_PHRASES = 4.5, 0.07, 2500
# A phrase gives way to a longer one that has this share of its sources.
ABSORBED = 0.75


class Bursts(NamedTuple):
    """By phrase."""

    observed: Ints
    expected: Floats
    lately: Floats
    """What the last few windows alone would have expected."""
    surprise: Floats
    """The Poisson log-likelihood ratio of the observed number of sources against the expected."""


def measure_bursts(context: WindowContext) -> Bursts:
    phrases, (whole, recent) = context.window.phrases, context.past
    observed, past = phrases.counts[:, SOURCES], whole.values[:, SOURCES]
    size, past_size = phrases.totals[ALL_WORDS] + 1, whole.totals[ALL_WORDS]
    # A short past may have been low by chance, so it gets a margin of half a standard deviation.
    usual = (past + np.sqrt(past) / 2) * (size / max(past_size, 1))
    if past_size < max(ENOUGH_WORDS, ENOUGH_PAST * size):
        usual = with_little_past(context, usual)
    # A topic that has just been running is news again only when it rises above that level.
    lately = recent.values[:, SOURCES] * (size / max(recent.totals[ALL_WORDS], ENOUGH_PAST * size))
    expected = np.maximum(usual, lately) + (0.05 + 0.5 * size / (past_size + size))
    surprise, risen = np.zeros(len(expected)), np.flatnonzero(observed > np.maximum(expected, 1))
    surprise[risen] = observed[risen] * (np.log(observed[risen] / expected[risen]) - 1) + expected[risen]
    return Bursts(observed, expected, lately, surprise)


def word_weights(context: WindowContext, bursts: Bursts) -> Floats:
    """How much each word says about what happened: it is rare in the past, and most of its uses are new."""
    n_words, n_sources = len(context.window.is_content), context.window.phrases.totals[ALL_SOURCES]
    observed, expected = bursts.observed[:n_words], bursts.expected[:n_words]
    whole, recent = context.past
    size, earlier_size = context.window.phrases.totals[ALL_WORDS], (whole.totals - recent.totals)[ALL_WORDS]
    if earlier_size > size:
        # A story's names no longer burst on its third day, but they still hold its posts together.
        earlier = whole.values[:n_words, SOURCES] - recent.values[:n_words, SOURCES]
        expected = np.minimum(expected, (earlier + 1) * (size / earlier_size) + expected * STALE)
    if unknown := max(0, 1 - whole.totals[ALL_WORDS] / (size + 1)):
        # With no past, a word that is used all day may yet be the day's news.
        expected = np.minimum(expected, observed * (1 - unknown / 2))
    rarity = np.log(1 + n_sources / (expected + 1))
    novelty = np.maximum(1 - expected / np.maximum(observed, 1), 0)
    weights: Floats = (rarity * novelty * (observed >= 2)).astype(np.float32)
    return weights


def bursty_phrases(context: WindowContext, bursts: Bursts) -> Ints:
    """The most surprising phrases that can stand alone, strongest first."""
    window = context.window
    found = np.flatnonzero((bursts.surprise >= LEAST_SURPRISE) & (bursts.observed >= 2))
    found = found[_stand_alone(window.phrases, window.tokens.flags, window.is_content, found)]
    firsts = window.phrases.firsts[found]
    lasts = firsts + window.phrases.lengths[found] - 1
    is_letter = window.tokens.ends[lasts] - window.tokens.starts[firsts] == 1
    is_credit = context.cues[window.phrases.at[0, lasts]] & BITS["outlet"] > 0  # "(Reuters)" is on any topic.
    found = found[~(is_letter | is_credit)]
    strength = bursts.surprise[found] * np.exp(context.q(found))
    n_sources = window.phrases.totals[ALL_SOURCES]
    most = int(min(max(PHRASES_PER_ROOT * sqrt(n_sources), PHRASES_PER_SOURCE * n_sources), MOST_PHRASES))
    strongest: Ints = found[np.argsort(-strength, kind="stable")[:most]]
    return strongest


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
