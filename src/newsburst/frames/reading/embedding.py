"""The first layer: one row of values for each word."""

from typing import NamedTuple

import numpy as np

from newsburst.frames.reading.inputs import Inputs
from newsburst.frames.reading.layers import dense, rectify
from newsburst.kernels import Floats, kernel
from newsburst.text.vectors.table import Directions


class Embedding(NamedTuple):
    shapes: Floats
    spellings: Directions
    matrix: Floats
    """From a word's vector and its spelling."""


@kernel
def embedded(inputs: Inputs, text: int, embedding: Embedding) -> Floats:
    first, n_words = inputs.offsets[text], inputs.offsets[text + 1] - inputs.offsets[text]
    width, spelt = inputs.directions.shape[1], embedding.spellings.shape[1]
    seen = np.zeros((n_words, width + spelt), np.float32)
    for word in range(n_words):
        direction, slots, spelling = (
            inputs.directions[first + word],
            inputs.spellings[first + word],
            seen[word, width:],
        )
        for at in range(width):
            seen[word, at] = direction[at]
        share = np.float32(1 / np.sqrt(max(int(np.count_nonzero(slots)), 1)))
        for slot in slots:
            for at in range(spelt if slot else 0):
                spelling[at] += share * np.float32(embedding.spellings[slot, at])
    values = dense(seen, embedding.matrix)
    for word in range(n_words):
        for slot in inputs.shapes[first + word]:
            for at in range(values.shape[1]):
                values[word, at] += embedding.shapes[slot, at]
    return rectify(values)
