"""Lists of words and phrases, looked up by hash."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from newsburst.kernels import Hashes, Ints, kernel
from newsburst.languages import LANGUAGES
from newsburst.text.slots import empty_slots, look_up, slot_of
from newsburst.text.tokens import hash_phrases

FUNCTION_WORDS = {code: language.function_words for code, language in LANGUAGES.items()}


class Lexicon:
    """Up to 63 named lists. A phrase's mask has one bit for each list that holds it."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self.names = list(lists)
        keys = hash_phrases([phrase for phrases in lists.values() for phrase in phrases])
        bits = np.repeat(1 << np.arange(len(lists)), [len(phrases) for phrases in lists.values()])
        self._slots = empty_slots(4 * len(keys))
        self._masks = _fill(self._slots, keys, bits)

    def masks(self, keys: Hashes) -> Ints:
        return look_up(self._slots, self._masks, keys)


@cache
def function_words() -> Lexicon:
    return Lexicon(FUNCTION_WORDS)


@kernel
def _fill(slots: Hashes, keys: Hashes, bits: Ints) -> Ints:
    masks = np.zeros(len(slots), np.int64)
    for i in range(len(keys)):
        if keys[i]:
            slot = slot_of(slots, keys[i])
            slots[slot] = keys[i]
            masks[slot] |= bits[i]
    return masks
