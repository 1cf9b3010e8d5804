"""Fitting a network that can only rise with evidence for, and only fall with evidence against.

A few dozen disasters are too few to learn that from, and a free network goes wrong on the next one.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from newsburst.detection.learned.network import Network

STEPS = 200


def fit_network(
    features: np.ndarray,
    answers: np.ndarray,
    weights: np.ndarray,
    signs: np.ndarray,
    units: int,
    penalty: float,
) -> Network:
    """`signs` are 1, -1 or 0 for each feature. Half of the units bend up, and half bend down."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.1
    inputs = np.column_stack([(features - mean) / spread, np.ones(len(features))]).astype(np.float32)
    bends, shares = np.resize(np.float32([1, -1]), units), (weights / weights.sum()).astype(np.float32)
    directions = np.outer([*signs, 0], bends).ravel()
    penalties = np.repeat([*np.where(signs == 0, 3 * penalty, penalty), penalty / 10], units)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        hidden = np.maximum(inputs @ values[1:].reshape(-1, units).astype(np.float32), 0)
        logits = hidden @ bends + np.float32(values[0])
        errors = (expit(logits) - answers) * shares
        slopes = inputs.T @ ((hidden > 0) * errors[:, None]) * bends
        cost = shares @ (np.logaddexp(0, logits) - answers * logits) + penalties @ values[1:] ** 2 / 2
        return float(cost), np.array([errors.sum(), *(slopes.ravel() + penalties * values[1:])])

    start = np.random.default_rng(0).normal(0, 0.1, len(directions))
    start = [0, *np.where(directions == 0, start, np.abs(start) * directions)]
    bounds = [(None, None), *((0 if way > 0 else None, 0 if way < 0 else None) for way in directions)]
    values = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": STEPS}).x
    layer = values[1:].reshape(-1, units)
    scaled = layer[:-1] / spread[:, None]
    return Network(
        *(np.float32(np.round(part, 6)) for part in (scaled, layer[-1] - mean @ scaled, bends, values[:1]))
    )
