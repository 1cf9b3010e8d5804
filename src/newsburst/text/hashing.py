"""Content hashes of words and phrases, equal on every machine."""

import numpy as np

from newsburst.kernels import inline

# Saved tables and models record this. Raise it when the same text would give other hashes.
HASH_VERSION = 1

SEED = np.uint64(0xCBF29CE484222325)


@inline
def absorb(state: np.uint64, code: int) -> np.uint64:
    return (state ^ np.uint64(code)) * np.uint64(0x100000001B3)


@inline
def finish(state: np.uint64) -> np.uint64:
    """Spread the bits evenly. The result is never 0, which marks an empty slot in tables."""
    state = (state ^ (state >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    return max(state ^ (state >> np.uint64(29)), np.uint64(1))


@inline
def extend(phrase: np.uint64, word: np.uint64) -> np.uint64:
    """The hash of a phrase with one more word. A phrase of one word has that word's hash."""
    return finish(phrase * np.uint64(0xD6E8FEB86659FD93) + word)
