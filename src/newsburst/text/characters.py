"""What each character is and how it is normalised, as tables that kernels can read.

The tables ship with the package, so hashes do not depend on the Unicode version of the user's Python.
`python -m training.characters` rebuilds them.
"""

from pathlib import Path

import numpy as np

from newsburst.kernels import Bytes, inline

# Between words.
SPACE, PAUSE, FULL_STOP = 0, 1, 2
# Runs of these are words. A silent character, such as a joiner or an Arabic vowel sign, adds nothing.
SILENT, MARK, DIGIT, LOWER, UPPER, CASELESS = 3, 4, 5, 6, 7, 8
# Scripts without spaces. A Thai or Lao leading vowel is written before its consonant.
HAN, HIRAGANA, KATAKANA, CONSONANT, LEADING_VOWEL = 9, 10, 11, 12, 13

TABLES = Path(__file__).with_name("characters.npz")
TABLE_SIZE = 0x20000
FOLD_BITS = 21

with np.load(TABLES) as _tables:
    KINDS = _tables["kinds"]
    FOLDS = _tables["folds"] ^ np.arange(TABLE_SIZE)
    """The normal form: up to three code points of FOLD_BITS each, the first in the lowest bits."""


@inline
def decode(text: Bytes, at: int) -> tuple[int, int]:
    """The code point at a byte of valid UTF-8, and its width."""
    lead = int(np.int64(text[at]))
    if lead < 0x80:
        return lead, 1
    width = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    code = lead & (0x7F >> width)
    for byte in range(at + 1, at + width):
        code = code << 6 | int(np.int64(text[byte])) & 0x3F
    return code, width


@inline
def kind_of(code: int, kinds: Bytes) -> int:
    if code < TABLE_SIZE:
        return int(np.int64(kinds[code]))
    return HAN if code < 0x40000 else PAUSE
