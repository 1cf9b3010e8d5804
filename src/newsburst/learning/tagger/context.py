"""Fitting a classifier of triggers by AdaGrad, with dropout."""

import numpy as np

from newsburst.frames.tagging.context import Bags
from newsburst.frames.tagging.weights import Weights
from newsburst.kernels import Floats, Ints, kernel
from newsburst.learning.tagger.chain import frequent

EPOCHS = 8
RATE = 0.25
DROPOUT = 0.4
DAMPING = 0.5
LIMIT = 30_000


def fit_context(bags: Bags, answers: Ints, choices: int) -> Weights:
    index = frequent(bags.keys, 1)
    features = index[bags.keys]
    weights = np.zeros((len(index.keys) + 1, choices), np.float32)
    squares = np.full_like(weights, DAMPING)
    mean = np.zeros_like(weights)
    random = np.random.default_rng(0)
    for epoch in range(EPOCHS):
        order = random.permutation(len(answers))
        _epoch(bags.offsets, features, bags.values, answers, order, weights, squares, epoch)
        if epoch >= EPOCHS // 2:
            mean += weights / (EPOCHS - EPOCHS // 2)
    return Weights.strongest(index, mean, (mean * mean * np.sqrt(squares)).sum(axis=1), LIMIT)


@kernel
def _epoch(
    offsets: Ints,
    features: Ints,
    values: Floats,
    answers: Ints,
    order: Ints,
    weights: Floats,
    squares: Floats,
    seed: int,
) -> None:
    width = weights.shape[1]
    gradient = np.empty(width, np.float32)
    for trigger in order:
        base, end = offsets[trigger], offsets[trigger + 1]
        kept = np.empty(end - base, np.float32)
        gradient[:] = 0
        for at in range(base, end):
            seed = (seed * 1664525 + 1013904223) & 0xFFFFFFFF
            kept[at - base] = values[at] / (1 - DROPOUT) * (seed >= DROPOUT * 2**32 and features[at] > 0)
            row, value = features[at], kept[at - base]
            for column in range(width):
                gradient[column] += value * weights[row, column]
        top, total = gradient.max(), 0.0
        for column in range(width):
            gradient[column] = np.exp(max(gradient[column] - top, -20))
            total += gradient[column]
        for column in range(width):
            gradient[column] = (column == answers[trigger]) - gradient[column] / total
        if gradient[answers[trigger]] < 0.005:
            continue
        for at in range(base, end):
            row, value = features[at], kept[at - base]
            if value:
                for column in range(width):
                    step = value * gradient[column]
                    squares[row, column] += step * step
                    weights[row, column] += np.float32(RATE) * step / np.sqrt(squares[row, column])
