"""A stretch of words as one letter each, so that the forms of a date can be regular expressions.

Besides the letters of listed words, d is a number that could be a day, Y a year, n another number, h a clock
time and x any other word. "/", "-", "," and, inside figures, "." stand for themselves; "!" is a full break.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from newsburst.frames.values.numerals import readings
from newsburst.frames.values.runs import numeral_in
from newsburst.languages import LANGUAGES, Term, terms
from newsburst.text.passage import Passage, fold
from newsburst.text.phrases import PhraseBook
from newsburst.text.scripts import languages_of_script, script_of

# The roles in a language's [days] table.
_LETTERS = {
    "day": "D",  # An offset from the day of writing.
    "weekday": "W",  # Monday is 0.
    "month": "M",
    "day_of_month": "T",  # "th", "日"
    "month_mark": "m",  # "月"
    "year_mark": "y",
    "joining": "j",  # "of"
    "days": "U",
    "ago": "a",
    "days_ago": "A",  # The two as one word.
    "coming": "c",  # Before a day, as is `past`.
    "past": "l",
    "coming_either_side": "C",
    "past_either_side": "L",
    "last_week": "w",
    "last_month": "o",
    "last_year": "r",
    "byline": "b",  # Leads the date of an issue.
    "case": "k",  # Follows any other date.
    "other": "x",  # Looks like a day and is none: "may be".
}
_PIECE = re.compile(r"\d+(?:[.,:]\d+)*|\D+")
_DOTTED = re.compile(r"\d{1,4}\.\d\d?\.\d{1,4}")
_BREAK = re.compile(r"[\n|!?;।。]")
_COMMA = re.compile(r"[,()（）،，、]")


class Sign(NamedTuple):
    letter: str
    value: int
    first: int
    stop: int


def sketch(passage: Passage, first: int, stop: int, lang: str) -> list[Sign]:
    book = _book(lang)
    signs: list[Sign] = []
    word, stop = max(first, 0), min(stop, len(passage))
    while word < stop:
        if signs and (letter := _letter_of_gap(passage.gap(word))):
            signs.append(Sign(letter, 0, word, word))
        raw, end = passage.raw(word), word + 1
        parts = _with_figures(raw, lang)
        if not parts and (found := book.at(passage, word)):
            end, parts = found.stop, [_listed(found.meaning)]
        elif not parts and lang in readings(raw):
            spelled = numeral_in(lang, passage, word)
            if spelled and spelled.first == word and (value := spelled.value):
                end, parts = spelled.stop, [(_letter_of_number(int(value)), int(value))]
        signs += [Sign(letter, value, word, end) for letter, value in parts or [("x", 0)]]
        word = end
    return signs


def languages_near(passage: Passage, first: int, stop: int) -> Iterator[str]:
    """Those that have a phrase which may start in a stretch."""
    for word in range(first, stop):
        yield from _languages_knowing(passage.raw(word))


@lru_cache(maxsize=1 << 14)
def _languages_knowing(raw: str) -> list[str]:
    pieces = [fold(piece) for piece in _PIECE.findall(raw)]
    languages = languages_of_script(script_of(raw))
    return [lang for lang in languages if any(map(_book(lang).opened_by, pieces))]


@lru_cache(maxsize=1 << 14)
def _with_figures(raw: str, lang: str) -> list[tuple[str, int]]:
    """The pieces of a word such as "20th", "10월30일" or "4.5.2019"; none for a word without figures."""
    if not any(map(str.isdecimal, raw)):
        return []
    parts = []
    for piece in re.split(r"(\.)", raw) if _DOTTED.fullmatch(raw) else _PIECE.findall(raw):
        if piece.isdecimal() and len(piece) <= 4:
            parts.append((_letter_of_number(int(piece)), int(piece)))
        elif term := _book(lang).meaning_of(fold(piece)):
            parts.append(_listed(term))
        else:
            parts.append(("." if piece == "." else "h" if ":" in piece else "x", 0))
    return parts


def _listed(term: Term) -> tuple[str, int]:
    return _LETTERS[term.role], int(term.value)


def _letter_of_number(number: int) -> str:
    return "d" if 1 <= number <= 31 else "Y" if 1800 <= number < 2100 else "n"


@lru_cache(maxsize=1 << 10)
def _letter_of_gap(gap: str) -> str:
    if gap == "-" or gap.strip() == "/":
        return gap.strip()
    return "!" if _BREAK.search(gap) else "," if _COMMA.search(gap) else ""


@cache
def _book(lang: str) -> PhraseBook[Term]:
    """With English beside another script, since many papers print their dates in it."""
    spoken = [lang] if "latin" in LANGUAGES[lang].scripts else ["en", lang]
    return PhraseBook(entry for code in spoken for entry in terms(LANGUAGES[code].days))
