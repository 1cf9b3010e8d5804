"""The tracker's two learned judgements. models/CARD.md says how they were trained."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from newsburst.kernels import Floats, kernel

FOLDER = Path(__file__).with_name("models")


class Network(NamedTuple):
    """One hidden layer of rectifiers, and a logistic output."""

    weights: Floats
    biases: Floats
    outputs: Floats
    bias: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(arrays[name] for name in cls._fields))

    def __call__(self, features: Floats) -> Floats:
        return _probabilities(features, *self)


@cache
def shipped_network(name: str) -> Network:
    return Network.load(FOLDER / f"{name}.npz")


@kernel
def _probabilities(
    features: Floats, weights: Floats, biases: Floats, outputs: Floats, bias: Floats
) -> Floats:
    """Row by row, as a matrix product's last bits would depend on the threads and on the other rows."""
    probabilities, hidden = np.empty(len(features), np.float32), np.empty(len(biases), np.float32)
    for row in range(len(features)):
        hidden[:] = 0
        for feature in range(len(weights)):
            value, line = features[row, feature], weights[feature]
            for unit in range(len(hidden)):
                hidden[unit] += value * line[unit]
        logit = bias[0]
        for unit in range(len(hidden)):
            logit += max(hidden[unit] + biases[unit], np.float32(0)) * outputs[unit]
        probabilities[row] = 1 / (1 + np.exp(-logit))
    return probabilities
