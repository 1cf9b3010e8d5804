"""Fitting the chain by AdaGrad, with dropout."""

import numpy as np

from newsburst.frames.tagging.chain import ALONE, BEGIN, COLUMNS, END, INSIDE, K, forward_backward
from newsburst.frames.tagging.features import word_features
from newsburst.frames.tagging.weights import STEP, Index, Weights
from newsburst.frames.tagging.words import Spans, TaggerWords
from newsburst.kernels import Bools, Floats, Ints, kernel

EPOCHS = 8
RATE = 0.035
DROPOUT = 0.45
DAMPING = 1.0
LIMIT = 65_000
MINIMUM = 2


def frequent(keys: Ints, minimum: int) -> Index:
    distinct, counts = np.unique(keys[keys != 0], return_counts=True)
    kept = counts >= minimum
    return Index(distinct[kept][np.argsort(-counts[kept], kind="stable")])


def fit_chain(words: TaggerWords, spans: Spans) -> Weights:
    """Learn from spans that do not overlap."""
    keys = word_features(words)
    index = frequent(keys, MINIMUM)
    features = np.ascontiguousarray(index[keys].T)
    truth = np.zeros((len(features), COLUMNS), np.bool_)
    for _, first, last, kind in np.column_stack(spans).tolist():
        truth[first : last + 1, INSIDE + kind] = truth[first, BEGIN + kind] = truth[last, END + kind] = True
        truth[first, ALONE + kind] = first == last
    state = np.zeros((len(index.keys) + 1, 2 * COLUMNS), np.float32)
    state[:, COLUMNS:] = DAMPING
    # The mean of the later epochs' weights is steadier than the last.
    mean = np.zeros((len(state), COLUMNS), np.float32)
    random = np.random.default_rng(0)
    for epoch in range(EPOCHS):
        order = random.permutation(len(words.offsets) - 1)
        _epoch(features, truth, words.offsets, words.opens_paragraph, order, state, epoch)
        if epoch >= EPOCHS // 2:
            mean += state[:, :COLUMNS] / (EPOCHS - EPOCHS // 2)
    worth = (mean * mean * np.sqrt(state[:, COLUMNS:])).sum(axis=1)
    return Weights.strongest(index, mean, worth, LIMIT)


@kernel
def _epoch(
    features: Ints,
    truth: Bools,
    offsets: Ints,
    opens_paragraph: Bools,
    order: Ints,
    state: Floats,
    seed: int,
) -> None:
    """`state` holds each feature's weights and, beside them, its summed squared gradients."""
    width = state.shape[1] // 2
    sums, gradient = np.empty(width, np.float32), np.empty(width, np.float32)
    for text in order:
        base, end = offsets[text], offsets[text + 1]
        scores = np.empty((end - base, width), np.int16)
        kept = np.empty((end - base, features.shape[1]), np.uint32)
        for word in range(end - base):
            for feature in range(features.shape[1]):
                seed = (seed * 1664525 + 1013904223) & 0xFFFFFFFF
                kept[word, feature] = features[base + word, feature] * (seed >= DROPOUT * 2**32)
            sums[:] = 0
            for row in kept[word]:
                for column in range(width):
                    sums[column] += state[row, column]
            for column in range(width):
                scores[word, column] = np.rint(sums[column] / (STEP * (1 - DROPOUT)))
        factors, before, after = forward_backward(scores, opens_paragraph[base:end])
        for word in range(end - base):
            error = 0.0
            for k in range(K):
                alone = before[word, K] * factors[word, ALONE + k] * after[word + 1, K]
                begin = before[word, K] * factors[word, BEGIN + k] * after[word + 1, k]
                close = before[word, k] * factors[word, END + k] * after[word + 1, K]
                middle = before[word, k] * factors[word, INSIDE + k] * after[word + 1, k]
                gradient[INSIDE + k] = truth[base + word, INSIDE + k] - (alone + begin + close + middle)
                gradient[BEGIN + k] = truth[base + word, BEGIN + k] - (alone + begin)
                gradient[END + k] = truth[base + word, END + k] - (alone + close)
                gradient[ALONE + k] = truth[base + word, ALONE + k] - alone
                error += abs(gradient[INSIDE + k]) + abs(gradient[BEGIN + k]) + abs(gradient[END + k])
            if error < 0.02:
                continue
            for row in kept[word]:
                if row:
                    weights, squares = state[row, :width], state[row, width:]
                    for column in range(width):
                        squares[column] += gradient[column] * gradient[column]
                        weights[column] += np.float32(RATE) * gradient[column] / np.sqrt(squares[column])
