"""A small network that turns features into a chance."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsburst.kernels import Floats, inline, kernel


class Network(NamedTuple):
    """One hidden layer of rectifiers, and a logistic output."""

    weights: Floats
    biases: Floats
    outputs: Floats
    bias: Floats

    def save(self, path: Path) -> None:
        np.savez(path, **self._asdict())

    def __call__(self, features: Floats) -> Floats:
        return _probabilities(features, self)


@cache
def shipped_network(path: Path) -> Network:
    with np.load(path) as arrays:
        return Network(*(arrays[name] for name in Network._fields))


@inline
def probability(features: Floats, network: Network, hidden: Floats) -> float:
    """Of one row, as a matrix product's last bits would depend on the threads and on the other rows."""
    hidden[:] = 0
    for feature in range(len(features)):
        value, line = features[feature], network.weights[feature]
        for unit in range(len(hidden)):
            hidden[unit] += value * line[unit]
    logit = network.bias[0]
    for unit in range(len(hidden)):
        logit += max(hidden[unit] + network.biases[unit], np.float32(0)) * network.outputs[unit]
    return float(1 / (1 + np.exp(-logit)))


@kernel
def _probabilities(features: Floats, network: Network) -> Floats:
    probabilities, hidden = np.empty(len(features), np.float32), np.empty(len(network.biases), np.float32)
    for row in range(len(features)):
        probabilities[row] = probability(features[row], network, hidden)
    return probabilities
