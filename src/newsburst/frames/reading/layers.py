"""The arithmetic of small networks, in loops that the compiler turns into vector instructions."""

import numpy as np

from newsburst.frames.reading.tiles import LANES, Strips, tile_of
from newsburst.kernels import Floats, Ints, inline, kernel, subroutine

HEIGHT = 4
_add_row, _add_rows = tile_of(1), tile_of(HEIGHT)


@subroutine
def add_product(sums: Floats, values: Floats, matrix: Strips) -> None:
    """sums += values @ matrix, for the rows of `sums`."""
    tiled = len(sums) - len(sums) % HEIGHT
    for strip in range(len(matrix)):
        for row in range(0, tiled, HEIGHT):
            _add_rows(sums, values, row, matrix, strip)
        for row in range(tiled, len(sums)):
            _add_row(sums, values, row, matrix, strip)


@kernel
def dense(values: Floats, matrix: Strips) -> Floats:
    """The matrix's last row holds the biases. The result has whole strips too."""
    sums = np.empty((len(values), len(matrix) * LANES), np.float32)
    for row in range(len(sums)):
        for strip in range(len(matrix)):
            for lane in range(LANES):
                sums[row, strip * LANES + lane] = matrix[strip, -1, lane]
    add_product(sums, values, matrix)
    return sums


@kernel
def rectify(values: Floats) -> Floats:
    for row in range(len(values)):
        for unit in range(values.shape[1]):
            values[row, unit] = max(values[row, unit], np.float32(0))
    return values


@kernel
def peaks(one: Floats, other: Floats, edges: Ints) -> Floats:
    """For each text, the greatest value of each column of both, side by side."""
    width = one.shape[1]
    most = np.empty((len(edges) - 1, 2 * width), np.float32)
    for text in range(len(most)):
        for unit in range(2 * width):
            most[text, unit] = -1e9
        for word in range(edges[text], edges[text + 1]):
            for unit in range(width):
                most[text, unit] = max(most[text, unit], one[word, unit])
            for unit in range(width):
                most[text, width + unit] = max(most[text, width + unit], other[word, unit])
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
def run_lstm(values: Floats, edges: Ints, from_word: Strips, from_state: Strips, adds_values: bool) -> Floats:
    """Each word's state from the left, then from the right (Hochreiter and Schmidhuber, 1997)."""
    n_texts, size = len(edges) - 1, from_state.shape[2]
    states, gates = np.empty((len(values), 2 * size), np.float32), np.empty((n_texts, 4 * size), np.float32)
    for side in range(2):
        given, recurrent = dense(values, from_word[side]), from_state[side]
        cells, latest = np.zeros((n_texts, size), np.float32), np.zeros((n_texts, size), np.float32)
        # The texts go in step, so that one fetch of the weights serves them all. Those that end drop out.
        words, n_running, step = np.empty(n_texts, np.int64), n_texts, 0
        while n_running:
            row = n_running = 0
            for text in range(n_texts):
                length = edges[text + 1] - edges[text]
                if step < length:
                    words[n_running] = edges[text] + (length - 1 - step if side else step)
                    _copy(given[words[n_running]], gates[n_running])
                    if row > n_running:
                        _copy(cells[row], cells[n_running])
                        _copy(latest[row], latest[n_running])
                    n_running += 1
                row += step <= length
            add_product(gates[:n_running], latest, recurrent)
            for row in range(n_running):
                _advance(gates[row], cells[row], latest[row])
                before, after = values[words[row], side * size :], states[words[row], side * size :]
                for unit in range(size):
                    after[unit] = before[unit] + latest[row, unit] if adds_values else latest[row, unit]
            step += 1
    return states


@subroutine
def _copy(source: Floats, target: Floats) -> None:
    for at in range(len(target)):
        target[at] = source[at]


@subroutine
def _advance(gates: Floats, cell: Floats, state: Floats) -> None:
    size, half = len(cell), np.float32(0.5)
    # The logistic is half a tanh, so the three gates' weights are stored halved.
    for unit in range(len(gates)):
        gates[unit] = _tanh(gates[unit])
    entry, keep, news, show = gates, gates[size:], gates[2 * size :], gates[3 * size :]
    for unit in range(size):
        cell[unit] = (half * keep[unit] + half) * cell[unit] + (half * entry[unit] + half) * news[unit]
    for unit in range(size):
        state[unit] = (half * show[unit] + half) * _tanh(cell[unit])


@kernel
def softmax(logits: Floats, groups: Ints, chances: Floats) -> None:
    """For each row and each group of columns."""
    for row in range(len(logits)):
        for group in range(len(groups) - 1):
            first, stop, top, total = groups[group], groups[group + 1], np.float32(-np.inf), np.float32(0)
            for at in range(first, stop):
                top = max(top, logits[row, at])
            for at in range(first, stop):
                chances[row, at] = np.exp(logits[row, at] - top)
                total += chances[row, at]
            for at in range(first, stop):
                chances[row, at] /= total
