"""The project's character tables, as a tagger of space-separated words needs them."""

import numpy as np

from newsburst.text import characters

SPACE, BREAK, SILENT, PUNCTUATION, SMALL, CAPITAL, DIGIT = range(7)
FULL_STOP = ord(".")

_RENAMED = np.full(characters.KINDS.max() + 1, SMALL, np.uint8)
_RENAMED[[characters.SPACE, characters.PAUSE, characters.FULL_STOP]] = PUNCTUATION
_RENAMED[[characters.SILENT, characters.UPPER, characters.DIGIT]] = SILENT, CAPITAL, DIGIT

KINDS = _RENAMED[characters.KINDS]
KINDS[[code for code in range(0x3001) if chr(code).isspace()]] = SPACE
KINDS[[ord("\n"), 0x2029]] = BREAK
KINDS[0x200B] = SILENT

FOLDS = np.where(KINDS == DIGIT, ord("0"), characters.FOLDS)
for _written, _plain in zip("“”‘’–—।॥|", "\"\"''--...", strict=True):
    FOLDS[ord(_written)] = ord(_plain)
