"""One text's tokens as strings, for the few words that values are read from."""

from functools import lru_cache
from typing import Self

import numpy as np

from newsburst.text.characters import FOLD_BITS, FOLDS, KINDS, PAUSE, SILENT, TABLE_SIZE
from newsburst.text.tokens import Tokens, tokenise


class Passage:
    """Words are numbered from 0. A stretch runs from `first` up to, but without, `stop`."""

    __slots__ = ("_ends", "_hashes", "_starts", "_utf8", "flags")

    def __init__(self, tokens: Tokens, post: int) -> None:
        first, stop = tokens.offsets[post : post + 2].tolist()
        start, end = tokens.text_offsets[post : post + 2].tolist()
        self._utf8 = tokens.text[start : end - 1].tobytes()
        self._starts: list[int] = tokens.starts[first:stop].tolist()
        self._ends: list[int] = tokens.ends[first:stop].tolist()
        self._hashes = tokens.hashes[first:stop].tobytes()
        self.flags: list[int] = tokens.flags[first:stop].tolist()

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(tokenise([text]), 0)

    def tokens(self) -> Tokens:
        """As the only post, for kernels."""
        text = np.frombuffer(bytearray(self._utf8 + b"\n"), np.uint8)
        return Tokens(
            text, np.array([0, len(text)]), np.array([0, len(self)]), np.zeros(1, np.uint8),
            np.frombuffer(bytearray(self._hashes), np.uint64), np.array(self.flags, np.uint8),
            np.array(self._starts, np.int32), np.array(self._ends, np.int32),
        )  # fmt: skip

    def __len__(self) -> int:
        return len(self._starts)

    def raw(self, word: int) -> str:
        """As written; nothing beyond either end."""
        return self.quote(word, word + 1) if 0 <= word < len(self._starts) else ""

    def folded(self, word: int) -> str:
        return fold(self.raw(word))

    def gap(self, word: int) -> str:
        """The spaces and signs before a word, or, given the number of words, after the last."""
        end = self._starts[word] if word < len(self._starts) else None
        return self._utf8[self._ends[word - 1] if word else 0 : end].decode()

    def quote(self, first: int, stop: int) -> str:
        return self._utf8[self._starts[first] : self._ends[stop - 1]].decode()

    def extent(self, first: int, stop: int) -> tuple[int, int]:
        """Where a stretch starts and ends, in characters."""
        start = len(self._utf8[: self._starts[first]].decode())
        return start, start + len(self.quote(first, stop))


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """The tokeniser's normal form, without the signs inside a word: "U.S" is "us", and "1,400" is "1400"."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return "".join(map(_folded_letter, word))


@lru_cache(maxsize=1 << 14)
def _folded_letter(letter: str) -> str:
    code = ord(letter)
    if code >= TABLE_SIZE:
        return letter
    packed = 0 if PAUSE <= KINDS[code] <= SILENT or letter in "'’" else int(FOLDS[code])
    codes = (packed >> shift & (1 << FOLD_BITS) - 1 for shift in range(0, 3 * FOLD_BITS, FOLD_BITS))
    return "".join(map(chr, filter(None, codes)))
