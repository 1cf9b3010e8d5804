"""A report in a fixed size: all that is needed to compare it with one of any window."""

import numpy as np
from numpy.typing import NDArray

from newsburst.background.counts import ALL_SOURCES, CLUES, NAMED, SOURCES, Counts
from newsburst.detection.meanings import Meanings
from newsburst.detection.sparse import Rows
from newsburst.detection.window import Window
from newsburst.kernels import Bools, Floats, Hashes, Ints, kernel
from newsburst.text.beginnings import beginnings_of
from newsburst.text.vectors.table import DIMENSIONS, UNIT, set_direction

WORDS = 20
SKETCH = np.dtype(
    [
        ("keys", np.uint64, WORDS),  # The beginnings of its first words, in ascending order; then 0.
        ("weights", np.float32, WORDS),  # Negative for a name.
        ("direction", np.int8, DIMENSIONS),
        ("named", np.int8, DIMENSIONS),  # The direction of its names.
        ("time", np.float64),  # Seconds since 1970.
        ("length", np.float32),  # Of the weights; 0 for no report.
        ("names", np.float32),  # The sum of its names' weights.
        ("usual", np.float64),  # How near it is to the other posts of its window.
    ]
)
Sketches = NDArray[np.void]
# Imagined other texts, so that a thin window's words keep some weight.
DOUBT = 200
# What a word that is no name adds to the direction of the names.
UNNAMED = 0.15
FAINT = 0.01


def sketches_of(window: Window, words: Rows, meanings: Meanings, past: Counts, rows: Ints) -> Sketches:
    sketches, counts = np.zeros(len(rows), SKETCH), window.phrases.counts[: words.width]
    if len(rows):
        own_rarity = np.log((window.phrases.totals[ALL_SOURCES] + DOUBT) / np.maximum(counts[:, SOURCES], 1))
        weights = ((meanings.rarity + own_rarity) / 2).astype(np.float32)
        named, clues = (counts[:, at] + past.values[: words.width, at] for at in (NAMED, CLUES))
        sketches["direction"], sketches["time"] = meanings.vectors[rows], window.times[rows] / 1e6
        _fill(
            sketches, words, _keys(window, np.arange(words.width)), weights, 2 * named > clues, meanings, rows
        )
    return sketches


def without_topic(sketches: Sketches, window: Window, keywords: Ints) -> Sketches:
    """What sets each apart from the others in a collection about one thing."""
    sketches = sketches.copy()
    sketches["weights"][np.isin(sketches["keys"], _keys(window, keywords))] *= FAINT
    sketches["length"] = np.linalg.norm(sketches["weights"], axis=1)
    sketches["names"], sketches["usual"] = -np.minimum(sketches["weights"], 0).sum(axis=1), 0
    for name in ("direction", "named"):
        apart = sketches[name] - sketches[name].mean(axis=0)
        lengths = np.linalg.norm(apart, axis=1, keepdims=True) + 1e-9
        sketches[name] = np.rint(apart * (UNIT / lengths)).clip(-127, 127)
    return sketches


def _keys(window: Window, words: Ints) -> Hashes:
    return beginnings_of(window.tokens, window.phrases.firsts[words])


@kernel
def _fill(
    sketches: Sketches,
    words: Rows,
    keys: Hashes,
    weights: Floats,
    is_name: Bools,
    meanings: Meanings,
    rows: Ints,
) -> None:
    named = np.empty(DIMENSIONS, np.float32)
    for place, row in enumerate(rows):
        sketch, square, named[:] = sketches[place], 1e-9, 0
        for at, word in enumerate(words.columns[words.offsets[row] : words.offsets[row + 1]][:WORDS]):
            while at and sketch["keys"][at - 1] > keys[word]:
                sketch["keys"][at], sketch["weights"][at] = sketch["keys"][at - 1], sketch["weights"][at - 1]
                at -= 1
            sketch["keys"][at], sketch["weights"][at] = keys[word], weights[word] * (1 - 2 * is_name[word])
            sketch["names"] += weights[word] * is_name[word]
            square += weights[word] ** 2
            share = np.float32(weights[word] * meanings.lengths[word] * (is_name[word] + UNNAMED))
            for dimension in range(DIMENSIONS):
                named[dimension] += share * meanings.word_vectors[word, dimension]
        set_direction(sketch["named"], named)
        sketch["length"] = np.sqrt(square)
        for dimension in range(DIMENSIONS):
            sketch["usual"] += meanings.mean[dimension] * sketch["direction"][dimension] / UNIT**2
