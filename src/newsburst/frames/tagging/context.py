"""Judging a trigger by the words in it and around it, with a softmax over hashed features."""

from typing import NamedTuple

import numpy as np

from newsburst.frames.tagging.features import compile_templates, key_at
from newsburst.frames.tagging.weights import STEP, Weights
from newsburst.frames.tagging.words import GRAMS, Spans, TaggerWords, Trait
from newsburst.kernels import Floats, Ints, kernel

# Anchors: the text's first word, and the trigger's first and last.
START, FIRST, LAST = range(3)


class View(NamedTuple):
    """A template, read at each word from an anchor plus a distance to another anchor plus a distance."""

    template: str
    reach: tuple[int, int, int, int]
    weight: float


class Bags(NamedTuple):
    """Trigger `i` has the features from `offsets[i]` up to `offsets[i + 1]`."""

    offsets: Ints
    keys: Ints
    values: Floats


class Context:
    def __init__(self, *views: View) -> None:
        self._templates = compile_templates([view.template for view in views])
        self._reaches = np.array([view.reach for view in views])
        self._weights = np.array([view.weight for view in views])

    def features(self, words: TaggerWords, triggers: Spans) -> Bags:
        start, end = words.offsets[triggers.text], words.offsets[triggers.text + 1]
        bounds = np.column_stack([start, triggers.first, triggers.last, end])
        return Bags(*_bags(words.traits, bounds, self._templates, self._reaches, self._weights))

    def scores(self, words: TaggerWords, triggers: Spans, weights: Weights) -> Floats:
        bags = self.features(words, triggers)
        return _score(bags.offsets, weights.index[bags.keys], bags.values, weights.rows) * STEP


_ITSELF = (FIRST, 0, LAST, 0)
_WORDING = (
    View("WORD", _ITSELF, 1.0),
    View("STEM", _ITSELF, 1.0),
    View("FIRST3", _ITSELF, 0.5),
    View("FIRST7", _ITSELF, 1.0),
    View("STEM,STEM+1", (FIRST, -1, LAST, 0), 1.5),
)
SUBTYPE = Context(
    *_WORDING,
    View("beside:WORD", (FIRST, -1, FIRST, -1), 0.7),
    View("beside:WORD", (LAST, 1, LAST, 1), 0.7),
    View("KIN", (FIRST, 0, FIRST, 0), 0.5),
    View("KIN", (LAST, 0, LAST, 0), 0.5),
    View("near:STEM", (FIRST, -7, LAST, 7), 0.6),
    View("around:STEM", (FIRST, -60, LAST, 60), 1.0),
    View("lead:STEM", (START, 0, START, 30), 0.6),
)
"""Which disaster the trigger names."""
LITERAL = Context(
    *_WORDING,
    View("WORD-1,STEM", (FIRST, 0, FIRST, 0), 1.0),
    View("LAST1-1,FIRST4", (FIRST, 0, FIRST, 0), 1.0),
    View("STEM,WORD+1", (LAST, 0, LAST, 0), 1.0),
    View("near:STEM", (FIRST, -4, LAST, 4), 0.7),
    View("around:STEM", (FIRST, -40, LAST, 40), 2.5),
)
"""Whether it names one at all, unlike "a flood of complaints"."""


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


@kernel
def _bags(
    traits: Ints, bounds: Ints, templates: Ints, reaches: Ints, weights: Floats
) -> tuple[Ints, Ints, Floats]:
    room = 0
    for trigger in range(len(bounds)):
        room += (bounds[trigger, LAST] - bounds[trigger, FIRST] + 1) * (len(reaches) + GRAMS)
        for view in range(len(reaches)):
            room += reaches[view, 3] - reaches[view, 1]
    offsets = np.zeros(len(bounds) + 1, np.int64)
    keys, values = np.empty(room, np.uint32), np.empty(room, np.float32)
    count = 0
    for trigger in range(len(bounds)):
        base, end = bounds[trigger, START], bounds[trigger, 3]
        for view in range(len(reaches)):
            low = max(bounds[trigger, reaches[view, 0]] + reaches[view, 1], base)
            high = min(bounds[trigger, reaches[view, 2]] + reaches[view, 3] + 1, end)
            # A short text has less to say, so its words do not count for more than a long one's.
            value = weights[view] / np.sqrt(max(high - low, (reaches[view, 3] - reaches[view, 1]) / 3, 1))
            for word in range(low, high):
                keys[count], values[count] = key_at(traits, word, base, end, templates, view), value
                count += 1
        for word in range(bounds[trigger, FIRST], bounds[trigger, LAST] + 1):
            for gram in range(GRAMS):
                keys[count], values[count] = traits[word, Trait.GRAM.value + gram], 0.4
                count += 1
        offsets[trigger + 1] = count
    return offsets, keys[:count], values[:count]


@kernel
def _score(offsets: Ints, features: Ints, values: Floats, rows: Ints) -> Floats:
    scores = np.zeros((len(offsets) - 1, rows.shape[1]), np.float32)
    for trigger in range(len(scores)):
        total, end = scores[trigger], offsets[trigger + 1]
        for at in range(offsets[trigger], end, 4):
            second, third, fourth = min(at + 1, end - 1), min(at + 2, end - 1), min(at + 3, end - 1)
            a, b, c, d = features[at], features[second], features[third], features[fourth]
            p, q = values[at], values[second] * (at + 1 < end)
            r, s = values[third] * (at + 2 < end), values[fourth] * (at + 3 < end)
            for column in range(len(total)):
                total[column] += (
                    p * rows[a, column] + q * rows[b, column] + r * rows[c, column] + s * rows[d, column]
                )
    return scores
