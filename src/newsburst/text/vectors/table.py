"""The shipped vectors of word pieces, and those of words and texts as their sums."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsburst.kernels import Bools, Bytes, Floats, Ints, inline, kernel
from newsburst.text.tokens import Tokens, tokenise
from newsburst.text.vectors.pieces import Vocabulary

DIMENSIONS = 128
HALF = DIMENSIONS // 2
FOLDER = Path(__file__).parent

# A vector of length 1, in whole numbers. Their products are exact, so every machine ranks alike.
Directions = NDArray[np.int8]
UNIT = 254


class Table(NamedTuple):
    vocabulary: Vocabulary
    codes: Bytes
    """Four bits a value, from -7.5 to 7.5: the first half of a vector in the low bits."""
    scales: Floats


@cache
def shipped_table() -> Table:
    keys, codes, scales = (
        np.load(FOLDER / f"{name}.npy", mmap_mode="r") for name in ("keys", "codes", "scales")
    )
    return Table(Vocabulary.of(np.asarray(keys)), np.asarray(codes), scales.astype(np.float32))


def word_vectors(tokens: Tokens, chosen: Ints) -> tuple[Directions, Floats]:
    """Each chosen token's direction, and its length: how much it adds to a text's meaning."""
    vocabulary, codes, scales = shipped_table()
    return _summed(vocabulary.split(tokens, chosen), codes, scales)


def are_known(tokens: Tokens, chosen: Ints) -> Bools:
    """Whether each has a vector of its own, and is not made up of pieces."""
    is_whole: Bools = shipped_table().vocabulary.split(tokens, chosen)[:, 1] < 0
    return is_whole


def text_vectors(texts: Sequence[str]) -> Floats:
    """Of length 1, or 0 for a text without words."""
    tokens = tokenise(texts)
    directions, lengths = word_vectors(tokens, np.arange(len(tokens.hashes)))
    sums = np.zeros((len(texts), DIMENSIONS), np.float32)
    np.add.at(sums, np.repeat(np.arange(len(texts)), np.diff(tokens.offsets)), directions * lengths[:, None])
    vectors: Floats = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    return vectors


@inline
def set_direction(direction: Directions, vector: Floats) -> float:
    """Gives the vector's length."""
    # Four sums side by side: in a fixed order, and quicker than one.
    a = b = c = d = np.float32(0)
    for at in range(0, DIMENSIONS, 4):
        a, b = a + vector[at] * vector[at], b + vector[at + 1] * vector[at + 1]
        c, d = c + vector[at + 2] * vector[at + 2], d + vector[at + 3] * vector[at + 3]
    length = np.sqrt(a + b + c + d)
    scale, most = np.float32(UNIT / (length + 1e-9)), np.float32(127)
    for at in range(DIMENSIONS):
        direction[at] = np.int32(np.rint(np.minimum(np.maximum(vector[at] * scale, -most), most)))
    return float(length)


@inline
def cosine(one: Directions, other: Directions) -> float:
    total = np.int32(0)
    for at in range(DIMENSIONS):
        total = np.int32(total + one[at] * other[at])
    return float(total * (1 / UNIT**2))


@kernel
def _summed(pieces: Ints, codes: Bytes, scales: Floats) -> tuple[Directions, Floats]:
    directions, lengths = np.empty((len(pieces), DIMENSIONS), np.int8), np.empty(len(pieces), np.float32)
    vector, middle = np.empty(DIMENSIONS, np.float32), np.float32(7.5)
    # A loop that does so little fetches many rows from memory at once, and the next finds them in the cache.
    for word in range(len(pieces)):
        lengths[word] = codes[pieces[word, 0], 0] + scales[pieces[word, 0]]
    for word in range(len(pieces)):
        vector[:] = 0
        for piece in pieces[word]:
            if piece < 0:
                break
            code, scale = codes[piece], scales[piece]
            for at in range(HALF):
                vector[at] += (np.float32(np.int32(code[at] & 15)) - middle) * scale
                vector[HALF + at] += (np.float32(np.int32(code[at] >> 4)) - middle) * scale
        lengths[word] = set_direction(directions[word], vector)
    return directions, lengths
