"""A conditional random field over spans: the probability that a run of words is a trigger or an argument.

For each kind of span, a word has four scores: for lying in one, beginning it, ending it and being it alone.
A labelling's probability is proportional to the exponential of its spans' scores.
"""

import numpy as np

from newsburst.frames.labels import ROLES
from newsburst.frames.tagging.features import word_features
from newsburst.frames.tagging.weights import STEP, Weights
from newsburst.frames.tagging.words import Spans, TaggerWords
from newsburst.kernels import Bools, Floats, Ints, kernel

# The last three are never reported. Learning them keeps their words out of the others.
KINDS = ("TRIGGER", *ROLES, "AFTER_EFFECTS", "PARTICIPANT", "OTHER")
TRIGGER = 0
REPORTED = 1 + len(ROLES)
K = len(KINDS)
INSIDE, BEGIN, END, ALONE = 0, K, 2 * K, 3 * K
COLUMNS = 4 * K
UNLIKELY = 0.04

_REACH = 640
_EXP = np.exp(np.arange(-_REACH, _REACH + 1) * STEP)


def find_candidates(words: TaggerWords, weights: Weights) -> tuple[Spans, Floats]:
    """The spans that are not `UNLIKELY`, in text order, and their probabilities. They may overlap."""
    scores = _score(weights.index[word_features(words)], weights.rows)
    found, probabilities = _likely_spans(scores, words.offsets, words.opens_paragraph)
    return Spans(*found.T.astype(np.int64, order="C")), probabilities


@kernel
def _score(features: Ints, rows: Ints) -> Ints:
    scores = np.zeros((features.shape[1], COLUMNS), np.int16)
    # Four rows at a time run three times as fast.
    for at in range(0, len(features), 4):
        for word in range(len(scores)):
            a, b, c, d = (
                features[at, word],
                features[at + 1, word],
                features[at + 2, word],
                features[at + 3, word],
            )
            for column in range(scores.shape[1]):
                scores[word, column] += rows[a, column] + rows[b, column] + rows[c, column] + rows[d, column]
    return scores


@kernel
def forward_backward(scores: Ints, opens_paragraph: Bools) -> tuple[Floats, Floats, Floats]:
    """Factors of one text's words, and the weights of all that precedes and follows each gap between them.

    In the two lattices, column `k` is a gap inside a span of kind `k`, and column `K` one between spans.
    The factors are rescaled so that before x factors x after is a probability.
    """
    count = len(scores)
    factors = np.empty((count, COLUMNS + 1))
    before, after = np.zeros((count + 1, K + 1)), np.zeros((count + 1, K + 1))
    before[0, K] = after[count, K] = 1.0
    for word in range(count):
        total = closed = before[word, K]
        joins = word + 1 < count and not opens_paragraph[word + 1]
        for k in range(K):
            inside, begin, end = scores[word, INSIDE + k], scores[word, BEGIN + k], scores[word, END + k]
            alone = inside + begin + end + scores[word, ALONE + k]
            factors[word, INSIDE + k] = joins * _EXP[min(max(inside, -_REACH), _REACH) + _REACH]
            factors[word, BEGIN + k] = joins * _EXP[min(max(inside + begin, -_REACH), _REACH) + _REACH]
            factors[word, END + k] = _EXP[min(max(inside + end, -_REACH), _REACH) + _REACH]
            factors[word, ALONE + k] = _EXP[min(max(alone, -_REACH), _REACH) + _REACH]
            ending = before[word, K] * factors[word, ALONE + k] + before[word, k] * factors[word, END + k]
            going = before[word, K] * factors[word, BEGIN + k] + before[word, k] * factors[word, INSIDE + k]
            before[word + 1, k] = going
            closed += ending
            total += ending + going
        before[word + 1, K], factors[word, COLUMNS], scale = closed, 1.0, 1 / total
        for k in range(K + 1):
            before[word + 1, k] *= scale
        for column in range(COLUMNS + 1):
            factors[word, column] *= scale
    for word in range(count - 1, -1, -1):
        closed = after[word + 1, K]
        total = factors[word, COLUMNS] * closed
        for k in range(K):
            after[word, k] = factors[word, INSIDE + k] * after[word + 1, k] + factors[word, END + k] * closed
            total += factors[word, BEGIN + k] * after[word + 1, k] + factors[word, ALONE + k] * closed
        after[word, K] = total
    return factors, before, after


@kernel
def _likely_spans(scores: Ints, offsets: Ints, opens_paragraph: Bools) -> tuple[Ints, Floats]:
    # The spans that begin at one word exclude each other, which bounds their number.
    found = np.empty((len(scores) * int(1 / UNLIKELY), 4), np.int32)
    probabilities = np.empty(len(found))
    count = 0
    for text in range(len(offsets) - 1):
        base, end = offsets[text], offsets[text + 1]
        factors, before, after = forward_backward(scores[base:end], opens_paragraph[base:end])
        for first in range(end - base):
            for k in range(REPORTED):
                weight, ending, going = before[first, K], ALONE + k, BEGIN + k
                for last in range(first, end - base):
                    probability = weight * factors[last, ending] * after[last + 1, K]
                    if probability > UNLIKELY:
                        found[count, 0], found[count, 3], probabilities[count] = text, k, probability
                        found[count, 1], found[count, 2] = base + first, base + last
                        count += 1
                    weight *= factors[last, going]
                    if weight * after[last + 1, k] <= UNLIKELY:
                        break
                    ending, going = END + k, INSIDE + k
    return found[:count], probabilities[:count].copy()
