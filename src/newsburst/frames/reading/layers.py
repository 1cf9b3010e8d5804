"""The arithmetic of small networks, in loops that the compiler turns into vector instructions."""

import numpy as np

from newsburst.kernels import Floats, Ints, inline, kernel


@kernel
def add_product(sums: Floats, values: Floats, matrix: Floats) -> None:
    """sums += values @ the matrix's first rows, whose number is a multiple of four."""
    for row in range(len(values)):
        for four in range(values.shape[1] // 4):
            at = 4 * four
            a, b, c, d = values[row, at], values[row, at + 1], values[row, at + 2], values[row, at + 3]
            for unit in range(sums.shape[1]):
                sums[row, unit] += (a * matrix[at, unit] + b * matrix[at + 1, unit]) + (
                    c * matrix[at + 2, unit] + d * matrix[at + 3, unit]
                )


@kernel
def dense(values: Floats, matrix: Floats) -> Floats:
    """The matrix's last row holds the biases."""
    sums = np.empty((len(values), matrix.shape[1]), np.float32)
    for row in range(len(sums)):
        for unit in range(sums.shape[1]):
            sums[row, unit] = matrix[len(matrix) - 1, unit]
    add_product(sums, values, matrix)
    return sums


@kernel
def rectify(values: Floats) -> Floats:
    flat = values.ravel()
    for at in range(len(flat)):
        flat[at] = max(flat[at], np.float32(0))
    return values


@kernel
def peaks(values: Floats) -> Floats:
    """One row, of each column's greatest value."""
    most = values[:1].copy()
    for row in range(len(values)):
        for unit in range(values.shape[1]):
            most[0, unit] = max(most[0, unit], values[row, unit])
    return most


@inline
def _tanh(x: np.float32) -> np.float32:
    """Lambert's continued fraction, good to 0.0001. The library's function does not vectorise."""
    x = np.minimum(np.maximum(x, np.float32(-4.97)), np.float32(4.97))
    square = x * x
    above = np.float32(135135) + square * (np.float32(17325) + square * (np.float32(378) + square))
    below = np.float32(62370) + square * (np.float32(3150) + square * np.float32(28))
    return np.float32(x * above / (np.float32(135135) + square * below))


@kernel
def run_lstm(values: Floats, layer: Floats) -> Floats:
    """Each word's state from the left, then from the right (Hochreiter and Schmidhuber, 1997)."""
    n_words, size, half = len(values), layer.shape[2] // 4, np.float32(0.5)
    states = np.empty((n_words, 2 * size), np.float32)
    for side in range(2):
        gates, recurrent = dense(values, layer[side]), layer[side, values.shape[1] :]
        cell, state = np.zeros(size, np.float32), np.zeros((1, size), np.float32)
        for step in range(n_words):
            word = n_words - 1 - step if side else step
            add_product(gates[word : word + 1], state, recurrent)
            # The logistic is half a tanh, so the three gates' weights are stored halved.
            own = gates[word]
            for unit in range(len(own)):
                own[unit] = _tanh(own[unit])
            entry, keep, news, show = own[:size], own[size:], own[2 * size :], own[3 * size :]
            for unit in range(size):
                cell[unit] = (half * keep[unit] + half) * cell[unit] + (half * entry[unit] + half) * news[
                    unit
                ]
            for unit in range(size):
                state[0, unit] = (half * show[unit] + half) * _tanh(cell[unit])
            kept = states[word, side * size :]
            for unit in range(size):
                kept[unit] = state[0, unit]
    return states


@kernel
def softmax(logits: Floats, groups: Ints) -> Floats:
    """In place, for each row and each group of columns."""
    for row in range(len(logits)):
        for group in range(len(groups) - 1):
            first, stop, top, total = groups[group], groups[group + 1], np.float32(-np.inf), np.float32(0)
            for at in range(first, stop):
                top = max(top, logits[row, at])
            for at in range(first, stop):
                logits[row, at] = np.exp(logits[row, at] - top)
                total += logits[row, at]
            for at in range(first, stop):
                logits[row, at] /= total
    return logits
