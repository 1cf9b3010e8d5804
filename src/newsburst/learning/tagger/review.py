"""Fitting the network that corrects the chain's odds, by Adam."""

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from newsburst.frames.tagging.review import CLUES, TOPICS, ReviewNetwork
from newsburst.kernels import Bools, Floats

UNITS = 64
STEPS = 2000
BATCH = 256
RATE = 0.004
PENALTY = 40
"""Against the summed loss, so that with few examples the chain is left as it is."""


def fit_review(clues: Floats, right: Bools, repeats: float) -> ReviewNetwork:
    """Each example is there `repeats` times on average, which makes it no more evidence."""
    # Threads only slow products this small, and would make the result depend on their number.
    with threadpool_limits(1):
        return _fit(clues, right, PENALTY * repeats)


def _fit(clues: Floats, right: Bools, penalty: float) -> ReviewNetwork:
    random = np.random.default_rng(0)
    if not len(clues):
        return ReviewNetwork(np.zeros((CLUES + 1, UNITS), np.float32), np.zeros(UNITS, np.float32))
    centre, spread = clues.mean(axis=0), clues.std(axis=0) + 0.02
    spread[-TOPICS:] = 0.7  # Scaled by its own spread, a rare topic would be learnt by heart.
    inputs = np.column_stack([(clues - centre) / spread, np.ones(len(clues))]).astype(np.float32)
    # The last row is the output layer.
    weights = random.normal(0, 0.1, (CLUES + 2, UNITS)).astype(np.float32)
    hidden, output = weights[:-1], weights[-1]
    velocity, squares = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(STEPS):
        batch = random.integers(len(clues), size=BATCH)
        seen = inputs[batch]
        units = np.maximum(seen @ hidden, 0)
        error = (expit(clues[batch, 0] + units @ output) - right[batch]) / BATCH
        gradient = np.vstack([seen.T @ (np.outer(error, output) * (units > 0)), error @ units])
        gradient += penalty / len(clues) * weights
        velocity += 0.1 * (gradient - velocity)
        squares += 0.01 * (gradient * gradient - squares)
        weights -= RATE * (1 - step / STEPS) * velocity / (np.sqrt(squares) + 1e-8)
        weights[np.abs(weights) < 1e-9] = 1e-9  # Subnormal numbers are slow.
    scaled = hidden[:-1] / spread[:, None]
    return ReviewNetwork(np.vstack([scaled, hidden[-1] - centre @ scaled]), output.copy())
