"""The first layer: one row of values for each word."""

import numpy as np

from newsburst.frames.reading.layers import dense, rectify
from newsburst.frames.reading.tiles import Strips
from newsburst.kernels import Floats, Ints, kernel
from newsburst.text.vectors.table import Directions

Words = tuple[Directions, Ints, Ints]
"""Their vectors, and the slots of their shapes and spellings."""
Embedding = tuple[Floats, Directions, Strips]
"""The values of each slot of a shape and of a spelling, and the matrix from a word's vector and spelling."""


@kernel
def embedded(words: Words, first: int, n_words: int, embedding: Embedding) -> Floats:
    (directions, shapes, spellings), (of_shapes, of_spellings, matrix) = words, embedding
    width, spelt = directions.shape[1], of_spellings.shape[1]
    seen = np.empty((n_words, width + spelt), np.float32)
    for word in range(n_words):
        for at in range(width):
            seen[word, at] = directions[first + word, at]
        spelling, used = seen[word, width:], 0
        for at in range(spelt):
            spelling[at] = 0
        for slot in spellings[first + word]:
            used += slot != 0
        share = np.float32(1 / np.sqrt(max(used, 1)))
        for slot in spellings[first + word]:
            for at in range(spelt if slot else 0):
                spelling[at] += share * np.float32(of_spellings[slot, at])
    values = dense(seen, matrix)
    for word in range(n_words):
        for slot in shapes[first + word]:
            for at in range(of_shapes.shape[1]):
                values[word, at] += of_shapes[slot, at]
    return rectify(values)
