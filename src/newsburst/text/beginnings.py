"""Keys that a word's inflected forms share, in any language."""

import numpy as np

from newsburst.kernels import Bytes, Hashes, Ints, kernel
from newsburst.text.characters import DIGIT, FOLDS, KINDS, MARK, TABLE_SIZE, decode, kind_of
from newsburst.text.hashing import SEED, absorb, finish
from newsburst.text.tokens import Tokens

LETTERS = 5
# A Korean syllable is two or three letters, and endings are joined to names.
HANGUL, AFTER_HANGUL, SYLLABLE = 0xAC00, 0xD7A4, 3


def beginnings_of(tokens: Tokens, chosen: Ints) -> Hashes:
    return _beginnings(tokens.text, *tokens.extents(chosen), KINDS, FOLDS)


@kernel
def _beginnings(text: Bytes, starts: Ints, ends: Ints, kinds: Bytes, folds: Ints) -> Hashes:
    keys = np.empty(len(starts), np.uint64)
    for word in range(len(keys)):
        at, state, letters = int(np.int64(starts[word])), SEED, 0
        while at < ends[word] and letters < LETTERS:
            code, width = decode(text, at)
            kind = kind_of(code, kinds)
            if kind >= MARK:
                folded = folds[code] if code < TABLE_SIZE else code
                state = absorb(state, folded)
                letters += SYLLABLE if HANGUL <= code < AFTER_HANGUL else int(kind != DIGIT)
            at += width
        keys[word] = finish(state)
    return keys
