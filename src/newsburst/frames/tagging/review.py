"""A second look at each candidate span, in the light of all the others in its text.

The chain sees five words each way. A small network corrects its odds from what it found elsewhere:
a trigger in the same sentence, the same words marked again, how much the text has marked at all.
It also knows the text's topic, and the precedents of the span's words.
"""

from typing import NamedTuple

import numpy as np

from newsburst.frames.labels import SUBTYPES
from newsburst.frames.tagging.chain import REPORTED, TRIGGER
from newsburst.frames.tagging.precedents import PRECEDENT_CLUES, precedent_clues
from newsburst.frames.tagging.weights import Weights
from newsburst.frames.tagging.words import Spans, TaggerWords, Trait, mix
from newsburst.kernels import Floats, Ints, inline, kernel

TEXT_CLUES = 24 + 4 * REPORTED
TOPICS = (len(SUBTYPES) + 3) // 4 * 4
"""Rounded up, because `reviewed_odds` needs `CLUES` to be a multiple of four."""
CLUES = TEXT_CLUES + PRECEDENT_CLUES + TOPICS
WIDE = 300
_SLOTS = 1 << 12


class ReviewNetwork(NamedTuple):
    """One hidden layer. The last row of `hidden` is its bias."""

    hidden: Floats
    output: Floats


def gather_clues(
    words: TaggerWords, spans: Spans, probabilities: Floats, subtype_clues: Floats, precedents: Weights
) -> Floats:
    """A row for each candidate. It starts with the chain's log odds, and ends with a flag for each topic."""
    clues = _clues(words.traits, words.offsets, words.sentences, *spans, probabilities)
    clues[spans.kind == TRIGGER, TEXT_CLUES - subtype_clues.shape[1] : TEXT_CLUES] = subtype_clues
    clues[:, TEXT_CLUES:-TOPICS] = precedent_clues(words, spans, precedents)
    clues[np.arange(len(clues)), CLUES - TOPICS + words.traits[spans.first, Trait.TOPIC]] = 1
    return clues


@kernel
def reviewed_odds(clues: Floats, hidden: Floats, output: Floats) -> Floats:
    # A loop, because a matrix product rounds differently from one batch to another.
    odds = np.empty(len(clues))
    units = np.empty(len(output), np.float32)
    for span in range(len(clues)):
        for unit in range(len(units)):
            units[unit] = hidden[-1, unit]
        # Four clues at a time are quicker, and most topics' flags are zero.
        for at in range(0, clues.shape[1], 4):
            p, q, r, s = clues[span, at], clues[span, at + 1], clues[span, at + 2], clues[span, at + 3]
            if (p != 0) | (q != 0) | (r != 0) | (s != 0):
                for unit in range(len(units)):
                    units[unit] += (
                        p * hidden[at, unit]
                        + q * hidden[at + 1, unit]
                        + r * hidden[at + 2, unit]
                        + s * hidden[at + 3, unit]
                    )
        total = clues[span, 0]
        for unit in range(len(units)):
            total += max(units[unit], np.float32(0)) * output[unit]
        odds[span] = np.exp(total)
    return odds


@inline
def _between(begun: Floats, low: int, high: int, kind: int) -> float:
    """The root of how many spans of a kind are expected to begin in a stretch of words."""
    return float(np.sqrt(begun[min(high, len(begun) - 1), kind] - begun[max(low, 0), kind]))


@inline
def _others(tally: Floats, slot: int, column: int, own: float) -> float:
    """The mean of the other values in a slot, whose last column counts them; -0.3 where there are none."""
    return (tally[slot, column] - own) / (tally[slot, -1] - 1) if tally[slot, -1] > 1 else -0.3


@kernel
def _clues(
    traits: Ints,
    offsets: Ints,
    sentences: Ints,
    texts: Ints,
    firsts: Ints,
    lasts: Ints,
    kinds: Ints,
    ps: Floats,
) -> Floats:
    clues = np.zeros((len(texts), CLUES), np.float32)
    stems, twins = np.zeros((_SLOTS, REPORTED + 1)), np.zeros((_SLOTS, 2))
    twin_of = np.empty(len(texts), np.int64)
    high = 0
    while high < len(texts):
        low, base = high, offsets[texts[high]]
        count = offsets[texts[low] + 1] - base
        begun, ended = np.zeros((count + 1, REPORTED)), np.zeros((count, REPORTED))
        covered = np.zeros((count, REPORTED))
        while high < len(texts) and texts[high] == texts[low]:
            key = kind = kinds[high]
            begun[firsts[high] - base + 1, kind] += ps[high]
            ended[lasts[high] - base, kind] += ps[high]
            for word in range(firsts[high], lasts[high] + 1):
                covered[word - base, kind] += ps[high]
                key = mix(key, traits[word, Trait.WORD.value])
            twin_of[high] = key % _SLOTS
            twins[twin_of[high], 0] += ps[high]
            twins[twin_of[high], 1] += 1
            high += 1
        openings = np.full(sentences[base + count - 1] + 2, count)
        for word in range(count):
            stem = traits[base + word, Trait.STEM.value] % _SLOTS
            stems[stem, REPORTED] += 1
            openings[sentences[base + word]] = min(openings[sentences[base + word]], word)
            for kind in range(REPORTED):
                begun[word + 1, kind] += begun[word, kind]
                stems[stem, kind] += covered[word, kind]
        for span in range(low, high):
            first, last, kind, p = firsts[span] - base, lasts[span] - base, kinds[span], ps[span]
            sentence = sentences[base + first]
            opening, closing = openings[sentence], openings[sentence + 1]
            first_stem = traits[base + first, Trait.STEM.value] % _SLOTS
            last_stem = traits[base + last, Trait.STEM.value] % _SLOTS
            spread = np.sqrt(min(last + WIDE, count) - max(first - WIDE, 0) + 20)
            row = clues[span]
            row[0], row[1] = np.log(p / (1.001 - p)), p
            row[2], row[3] = np.log(min(last - first + 1, 30)), sentences[base + last] > sentence
            row[4], row[5] = begun[first + 1, kind] - begun[first, kind], ended[last, kind]
            row[6], row[7] = covered[first, kind], covered[last, kind]
            row[8], row[9] = _others(twins, twin_of[span], 0, p), min(twins[twin_of[span], 1], 6)
            row[10] = _others(stems, first_stem, kind, covered[first, kind])
            row[11] = _others(stems, last_stem, kind, covered[last, kind])
            row[12], row[13] = np.sqrt(min(first, WIDE)), spread
            row[14] = _between(begun, opening, closing, kind)
            row[15] = _between(begun, first - WIDE, first, kind)
            row[16] = _between(begun, first - WIDE, first, TRIGGER)
            row[17] = _between(begun, first - 4, first, TRIGGER)
            row[18] = _between(begun, last + 1, last + 5, TRIGGER)
            row[19] = _between(begun, first - 12, first, kind)
            row[20] = _between(begun, last + 1, last + 13, kind)
            for other in range(REPORTED):
                at = 21 + 4 * other
                row[at], row[at + 1] = kind == other, _between(begun, opening, closing, other)
                row[at + 2] = _between(begun, first - 12, last + 13, other)
                row[at + 3] = _between(begun, first - WIDE, last + WIDE, other) / spread
        for span in range(low, high):
            twins[twin_of[span], :] = 0
        for word in range(base, base + count):
            stems[traits[word, Trait.STEM.value] % _SLOTS, :] = 0
    return clues
