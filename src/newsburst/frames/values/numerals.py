"""The pieces of a number that one word is made of, in each language that can read it.

Roles in a language's [numbers] table. Any of them may be written together: "drei|und|zwanzig", "3|천|명".

    number    "five", "doscientos", "half"           joining   "and", between the parts of one number
    ordinal   "third", which stands alone            article   "a", before a multiplier
    times     "hundred", "lakh"                      filler    "多" in "三十多万"
    group     "dozen", to which nothing is added     prefix    a preposition written onto a number
    short     "k", a group that follows figures      ending    an inflection
    plus      "साढ़े", which adds to the next number    counter   "명", after which the number is over
    measure   "pm" or "percent", after which it is no count

A piece that ends in "*" takes the rest of its word. `pairs` is for `arithmetic`; `vague` and `exact` are
phrases, for `counts`. A vague one's value is its unit, as in "dozens=12"; "many" has none.
"""

import re
import unicodedata
from functools import cache, lru_cache

from newsburst.languages import LANGUAGES, Term, terms
from newsburst.text.passage import fold
from newsburst.text.scripts import languages_of_script, script_of

Pieces = tuple[Term, ...]

ANY_LANGUAGE = ""
LONGEST_WORD = 60
_FIGURES = re.compile(r"(\d+(?:[.,:'’]\d+)*)")
_GROUPED = re.compile(r"(?!0)\d{1,3}(?:(?:,\d{2,3})*,\d{3}|(?:[.'’]\d{3})+)")
_PLAIN = re.compile(r"\d{1,12}(?:[.,]\d{1,3})?")
_AFTER_FIGURES = frozenset(("times", "group", "short", "measure"))
_END = Term("counter", 0)


@lru_cache(maxsize=1 << 15)
def readings(raw: str) -> dict[str, Pieces]:
    """By language. Figures can also be read in ANY_LANGUAGE, which passes over the letters around them."""
    if len(raw) > LONGEST_WORD:
        return {}
    lead, *rest = _FIGURES.split(raw)
    languages = languages_of_script(script_of(raw))
    if not rest:
        found = {lang: _cut(_normal(lead), lang) for lang in languages}
        return {lang: pieces for lang, pieces in found.items() if pieces}
    figures = [_value_of_figures(written) for written in rest[::2]]
    if None in figures or lead.lower() != lead.upper():
        return {}
    numbers = [Term("figures", value or 0) for value in figures]
    found = {lang: _around_figures(lead, numbers, rest[1::2], lang) for lang in languages}
    bare = (numbers[0], _END) if rest[1] else (numbers[0],)
    return {ANY_LANGUAGE: bare} | {lang: pieces for lang, pieces in found.items() if pieces}


def _around_figures(lead: str, numbers: list[Term], letters: list[str], lang: str) -> Pieces:
    pieces = _cut(_normal(lead), lang)
    if lead and [piece.role for piece in pieces] != ["joining"]:
        pieces = ()
    for number, following in zip(numbers, letters, strict=True):
        cut = _cut(_normal(following), lang)
        if following and not (cut and cut[0].role in _AFTER_FIGURES):
            return (*pieces, number, _END) if pieces else ()
        pieces += (number, *cut)
    return pieces


def _value_of_figures(written: str) -> float | None:
    """Understands "1,400", "1.400", "1,00,000" and "2.5"; a clock time or a date has no value."""
    if _GROUPED.fullmatch(written):
        return int(re.sub(r"\D", "", written))
    return float(written.replace(",", ".")) if _PLAIN.fullmatch(written) else None


def _cut(word: str, lang: str, opening: bool = True) -> Pieces:
    """The whole word in pieces, the longest first, or nothing."""
    known = _pieces_of(lang)
    for size in range(len(word), 0, -1):
        head, tail = word[:size], word[size:]
        if piece := known.get(head + "*"):
            tail = ""
        elif not (piece := known.get(head)):
            continue
        if piece.role in (("ending", "counter") if opening else ("prefix",)):
            continue
        rest = _cut(tail, lang, opening and piece.role in ("joining", "prefix"))
        if rest or not tail:
            return rest if piece.role == "prefix" else (piece, *rest)
    return ()


@cache
def _pieces_of(lang: str) -> dict[str, Term]:
    return {
        _normal(word.rstrip("*")) + "*" * word.endswith("*"): term
        for word, term in terms(LANGUAGES[lang].numbers)
        if term.role not in ("pairs", "vague", "exact")
    }


def _normal(word: str) -> str:
    """Hangul goes back into syllables, so that no piece ends inside one. Ukrainian's "ʼ" is optional."""
    return unicodedata.normalize("NFC", fold(word)).replace("ʼ", "")
