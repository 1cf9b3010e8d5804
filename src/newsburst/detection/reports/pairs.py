"""The chance that two reports tell of one happening. models/CARD.md says how it was learnt."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from newsburst.detection.learned.network import shipped_network
from newsburst.detection.reports.sketches import WORDS, Sketches
from newsburst.detection.sparse import Rows, transpose
from newsburst.kernels import Floats, Ints, kernel, subroutine
from newsburst.text.slots import number_keys
from newsburst.text.vectors.table import Directions, cosine

NETWORK = Path(__file__).with_name("models") / "pair.npz"
FEATURES = (
    *("words", "shared", "heaviest"),  # The cosine of their words; the weight of those in common.
    *("names", "other_names"),  # In common; and the least that each has to itself.
    *("cosine", "named", "apart", "usual"),
)
N_FEATURES = len(FEATURES)
# The cosines of words and of meaning together. Under it, two reports are not worth a closer look.
NEAR = 0.28
AT_ONCE = 256


def near_pairs(sketches: Sketches, n_earlier: int | None = None) -> Iterator[tuple[Ints, Floats]]:
    """The earlier of each pair first, with its FEATURES. With `n_earlier`, only those across that line."""
    numbers, weights = number_keys(sketches["keys"].ravel())[0], np.abs(sketches["weights"])
    is_word, values = weights > 0, weights / sketches["length"][:, None]
    offsets = np.append(0, is_word.sum(axis=1).cumsum())
    words = Rows(offsets, numbers[is_word.ravel()], values[is_word], len(numbers))
    holders, directions = transpose(words), np.ascontiguousarray(sketches["direction"])
    for first in range(n_earlier or 0, len(sketches), AT_ONCE):
        stop = min(first + AT_ONCE, len(sketches))
        yield _near(sketches, directions, words, holders, first, stop, n_earlier or stop)


def likely_pairs(sketches: Sketches, n_earlier: int | None = None) -> tuple[Ints, Floats]:
    network = shipped_network(NETWORK)
    found = [(pairs, network(features)) for pairs, features in near_pairs(sketches, n_earlier)]
    return np.concatenate([pairs for pairs, _ in found]), np.concatenate([chances for _, chances in found])


@subroutine
def measure_pair(one: np.void, other: np.void, features: Floats) -> bool:
    """Fills in the FEATURES, unless the two are not near."""
    dot = shared = heaviest = names = 0.0
    here = there = 0
    while here < WORDS and there < WORDS and one["keys"][here] and other["keys"][there]:
        key, other_key = one["keys"][here], other["keys"][there]
        if key == other_key:
            square = abs(one["weights"][here] * other["weights"][there])
            dot, shared, heaviest = dot + square, shared + np.sqrt(square), max(heaviest, np.sqrt(square))
            names += np.sqrt(square) * (min(one["weights"][here], other["weights"][there]) < 0)
        here, there = here + (key <= other_key), there + (other_key <= key)
    words, alike = dot / (one["length"] * other["length"]), cosine(one["direction"], other["direction"])
    if words + alike < NEAR:
        return False
    features[0], features[1], features[2] = words, np.log1p(shared - heaviest), heaviest / 5
    # In another language all names are other names.
    features[3] = np.log1p(names)
    features[4] = np.log1p(max(min(one["names"], other["names"]) - names, 0)) * (dot > 0)
    features[5], features[6] = alike, cosine(one["named"], other["named"])
    features[7], features[8] = (
        np.log1p(abs(other["time"] - one["time"]) / 21_600),
        one["usual"] + other["usual"],
    )
    return True


@kernel
def _near(
    sketches: Sketches, directions: Directions, words: Rows, holders: Rows, first: int, stop: int, line: int
) -> tuple[Ints, Floats]:
    pairs, size = np.empty(((stop - first) * line, 2), np.int32), 0
    features, worded = np.empty((len(pairs), N_FEATURES), np.float32), np.empty(len(sketches), np.float32)
    for later in range(first, stop):
        worded[:] = 0
        for entry in range(words.offsets[later], words.offsets[later + 1]):
            word = words.columns[entry]
            for held in range(holders.offsets[word], holders.offsets[word + 1]):
                worded[holders.columns[held]] += words.values[entry] * holders.values[held]
        for earlier in range(min(later, line)):
            if worded[earlier] + cosine(directions[earlier], directions[later]) >= NEAR:
                pairs[size, 0], pairs[size, 1] = earlier, later
                size += measure_pair(sketches[earlier], sketches[later], features[size])
    return pairs[:size].copy(), features[:size].copy()
