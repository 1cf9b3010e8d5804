"""Cutting a short text into the words, figures and signs that values are read from."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

_UPPER = "A-ZÀ-ÖØ-ÞА-ЯЁ"
_LOWER = (
    "a-zß-öø-ÿ\u0100-\u024f\u0300-\u036f\u0430-\u052f\u1e00-\u1eff\u200c\u200d"
    "\u0900-\u0963\u0970-\u09e5\u09f0\u09f1\u0b80-\u0bd7"
)
# A capital starts a new word, which takes "#PrayForBoston" apart. Apostrophes are dropped.
_WORD = re.compile(
    rf"(https?:\S*|[{_UPPER}]?[{_LOWER}]+|[A-Z]{{2,6}}(?=[A-Z][a-z]{{3}})|[{_UPPER}]+[{_LOWER}]*"
    r"|\d+(?:[.,:]\d+)*|@\w+|&\w+;|\w+|[^\s'’‘`ʻ\u200b\ufeff])"
)
# Accents, the nukta and joiners, which writers use or leave out as they please.
_OPTIONAL = dict.fromkeys([*range(0x300, 0x370), 0x93C, 0x9BC, 0x200C, 0x200D])
_ALIKE = str.maketrans("ँıłøđ–—", "ंilod--")
_FOLDS = [(_ALIKE.get(code, code) if code not in _OPTIONAL else None) for code in range(max(_ALIKE) + 1)]
"""A list, in which `str.translate` misses nothing: a miss costs it an exception."""


class Words:
    """`raw[i]` is a word as written and `folded[i]` the form that is looked up."""

    __slots__ = ("_edges", "_pieces", "folded", "raw", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces = _WORD.split(text)
        self._edges: list[int] | None = None
        self.raw = self._pieces[1::2]
        self.folded = list(map(fold, self.raw))

    def extent(self, first: int, stop: int) -> tuple[int, int]:
        """Where the words from `first` up to `stop` start and end in the text."""
        if self._edges is None:
            self._edges = list(accumulate(map(len, self._pieces)))
        return self._edges[2 * first], self._edges[2 * stop - 1]

    def quote(self, first: int, stop: int) -> str:
        return "".join(self._pieces[2 * first + 1 : 2 * stop])

    def at(self, index: int) -> str:
        """The folded word, or nothing beyond either end."""
        return self.folded[index] if 0 <= index < len(self.folded) else ""


def folded_words(chunk: str) -> list[str]:
    """`Words(chunk).folded`, quickly, for a stretch between spaces."""
    if chunk.isascii() and chunk.isalpha() and chunk[1:].islower():
        return [chunk.lower()]
    return list(map(fold, _WORD.findall(chunk)))


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    if word.isascii():
        return "&" if word == "&amp;" else word.lower()
    return unicodedata.normalize("NFD", word.casefold()).translate(_FOLDS) or word


def script_of(word: str) -> str:
    code = ord(word[0])
    if 0x900 <= code < 0xC00:
        return "devanagari" if code < 0x980 else "bengali" if code < 0xA00 else "tamil"
    return "cyrillic" if 0x400 <= code < 0x530 else "latin"
