"""The whole number that a word is part of, and the amounts that are no number."""

import re
from functools import cache
from math import inf
from typing import NamedTuple

from newsburst.frames.values.runs import Numeral, numeral_at
from newsburst.languages import LANGUAGES, terms
from newsburst.text.passage import Passage
from newsburst.text.phrases import PhraseBook
from newsburst.text.scripts import languages_of_script, script_of
from newsburst.text.tokens import BREAK

LONGEST_PHRASE, LONGEST_LINK = 4, 2
_DECIMALS = re.compile(r"[.,]\d\d?$")
_ELLIPSIS = re.compile(r"[.,]?(?:…|\.\.\.)")


class Count(NamedTuple):
    value: int
    first: int
    stop: int


def count_at(passage: Passage, word: int, lang: str | None = None) -> Count | None:
    """`lang` may be wrong: it only decides between languages that read equally many words."""
    numeral = numeral_at(passage, word, lang)
    if numeral is None or numeral.value is None or round(numeral.value, 6) % 1:
        return None
    if _is_rough(passage, numeral) or _is_fraction(passage, numeral) or _is_cut_off(passage, numeral.stop):
        return None
    return Count(round(numeral.value), numeral.first, numeral.stop)


def is_vague(passage: Passage, word: int) -> bool:
    """Whether the word is part of an amount such as "dozens" or "several hundred"."""
    numeral = numeral_at(passage, word, None)
    return _is_rough(passage, numeral) if numeral else _in_vague_phrase(passage, word)


def vague_limit(passage: Passage, first: int) -> float:
    """The least count that is too many for the vague amount that starts here: 120 for "dozens"."""
    limit, word = 10.0, first
    while word == first or _goes_on(passage, word):
        script = script_of(passage.raw(word))
        if script and (found := _vagueness(script).at(passage, word)) and found.meaning:
            limit, word = limit * found.meaning, found.stop
        elif (numeral := numeral_at(passage, word, None)) and numeral.multiplies and numeral.value:
            limit, word = limit * numeral.value, numeral.stop
        elif word == first:
            return inf
        else:
            word += 1
    return limit


def _goes_on(passage: Passage, word: int) -> bool:
    """As "tens" does at "of thousands". A word as short as that is taken for a link."""
    ahead = word + (len(passage.raw(word)) <= LONGEST_LINK and not is_vague(passage, word))
    return is_vague(passage, ahead) and not any(flag & BREAK for flag in passage.flags[word : ahead + 1])


def _is_rough(passage: Passage, numeral: Numeral) -> bool:
    """Only its opening counts: "тысячи" is vague, and "две тысячи" is not."""
    first = numeral.first
    is_led = numeral.multiplies and not passage.flags[first] & BREAK and _in_vague_phrase(passage, first - 1)
    return is_led or _in_vague_phrase(passage, first)


def _in_vague_phrase(passage: Passage, word: int) -> bool:
    script = script_of(passage.raw(word))
    nearby = _vagueness(script).find(passage, word + 1 - LONGEST_PHRASE, word + 1) if script else ()
    return any(found.meaning and found.stop > word for found in nearby)


def _is_fraction(passage: Passage, numeral: Numeral) -> bool:
    """As are "7.0", "3/4" and "5%"."""
    first, stop = numeral.first, numeral.stop
    is_divided = any(
        passage.gap(word) in ("/", "٫")
        and passage.raw(word - 1).isdecimal()
        and passage.raw(word).isdecimal()
        for word in (first, stop)
    )
    is_share = passage.gap(stop).lstrip().startswith(("%", "％", "٪"))
    return is_divided or is_share or bool(_DECIMALS.search(passage.raw(stop - 1)))


def _is_cut_off(passage: Passage, stop: int) -> bool:
    """A shortened post ends in an ellipsis, or in one and a link."""
    after = passage.gap(stop)
    return bool(_ELLIPSIS.match(after)) and (stop == len(passage) or "/" in after)


@cache
def _vagueness(script: str) -> PhraseBook[float]:
    """Each phrase's unit. An `exact` one, such as "более тысячи", has 0 and overrules its vague word."""
    return PhraseBook(
        (phrase, (term.value or inf) if term.role == "vague" else 0)
        for lang in languages_of_script(script)
        for phrase, term in terms(LANGUAGES[lang].numbers)
        if term.role in ("vague", "exact")
    )
