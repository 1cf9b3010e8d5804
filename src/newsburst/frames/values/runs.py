"""Cutting a run of number words into numbers: "twenty five" is one, and "two three" is two."""

from itertools import chain
from typing import NamedTuple

from newsburst.frames.values.arithmetic import MULTIPLIERS, value_of
from newsburst.frames.values.numerals import ANY_LANGUAGE, Pieces, readings
from newsburst.languages import Term
from newsburst.text.passage import Passage
from newsburst.text.tokens import UNSPACED

REACH = 12
"""Words on each side."""
_SPACES = (" ", "\xa0", "\u2009", "\u202f")
_LINKS = ("", "-", "‐", "‑", *_SPACES)
_THOUSANDS_SIGNS = ("٬", *_SPACES)


class Numeral(NamedTuple):
    first: int
    stop: int
    value: float | None
    """None for a clock time or a percentage."""
    multiplies: bool
    """It opens with a multiplier, as "hundred" does."""


def numeral_at(passage: Passage, word: int, hint: str | None) -> Numeral | None:
    """By the language that reads the most words, then by one that reads this one's letters, then `hint`."""
    own = readings(passage.raw(word))
    languages = [lang for lang in own if lang != ANY_LANGUAGE]
    if ANY_LANGUAGE in own:
        neighbours = readings(passage.raw(word + 1)) | readings(passage.raw(word - 1))
        languages += [*neighbours, hint or ANY_LANGUAGE]
    found = {
        lang: numeral for lang in dict.fromkeys(languages) if (numeral := numeral_in(lang, passage, word))
    }

    def merit(lang: str) -> tuple[int, bool, bool]:
        return found[lang].stop - found[lang].first, lang != ANY_LANGUAGE and lang in own, lang == hint

    return found[max(found, key=merit)] if found else None


def numeral_in(lang: str, passage: Passage, word: int) -> Numeral | None:
    first, run = _run_around(passage, word, lang)
    while True:
        if len(run[0]) > 1 and run[0][0].role == "joining":
            run[0] = run[0][1:]
        size, value = _opening_number(run, lang)
        if first + size > word:
            break
        first, run = first + size, run[size:]
    following = run[size][:1] if size < len(run) else ()
    if any(piece.role == "measure" for piece in run[0][1:] + following):
        return Numeral(first, first + size, None, False)
    if value is None:
        return None
    opening = next(piece for piece in chain(*run) if piece.role != "article")
    return Numeral(first, first + size, value, opening.role in MULTIPLIERS)


def _run_around(passage: Passage, word: int, lang: str) -> tuple[int, list[Pieces]]:
    """The first of the linked words that the language can read, and the pieces of each."""
    first, run = word, [_pieces(passage, word, lang)]
    while first > word - REACH and _linked(passage, first) and (pieces := _pieces(passage, first - 1, lang)):
        first, run = first - 1, [pieces, *run]
    for later in range(word + 1, word + REACH):
        if not (_linked(passage, later) and (pieces := _pieces(passage, later, lang))):
            break
        run.append(pieces)
    return first, run


def _opening_number(run: list[Pieces], lang: str) -> tuple[int, float | None]:
    """The most words that make a number, leaving a multiplier its factor, as in "2 mil y 3 mil"."""
    values = {size: value_of((*chain(*run[:size]),), lang) for size in range(len(run), 0, -1)}
    sizes = [size for size, value in values.items() if value is not None] or [1]
    clean_cuts = [size for size in sizes if size == len(run) or run[size][0].role not in MULTIPLIERS]
    size = (clean_cuts or sizes)[0]
    return size, values[size]


def _pieces(passage: Passage, word: int, lang: str) -> Pieces:
    if _continues_figures(passage, word):
        return (Term("thousands", int(passage.raw(word))),)
    found = readings(passage.raw(word))
    return found.get(lang) or found.get(ANY_LANGUAGE, ())


def _linked(passage: Passage, word: int) -> bool:
    """Whether a number may run on into this word from the one before."""
    if not 0 < word < len(passage):
        return False
    if passage.flags[word - 1] & UNSPACED:
        return passage.gap(word) in ("", "〇")  # This zero is no letter, and so no word.
    return passage.gap(word) in _LINKS or _continues_figures(passage, word)


def _continues_figures(passage: Passage, word: int) -> bool:
    """As "400" does in "1 400"."""
    raw = passage.raw(word)
    if len(raw) != 3 or not raw.isdecimal():
        return False
    before = passage.raw(word - 1)
    return len(before) <= 3 and before.isdecimal() and passage.gap(word) in _THOUSANDS_SIGNS
