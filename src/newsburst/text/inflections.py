"""The forms of a word that a search for it finds. `report/page/query.js` does the same from these tables."""

import re
from functools import cache

from newsburst.languages import LANGUAGES
from newsburst.text.searchable import searchable

SHORTEST_TO_DECLINE = 5
"""Of Latin letters. With every language's endings, a shorter word would turn into others."""


def is_latin(word: str) -> bool:
    return word[-1] < "\u0370"


@cache
def endings() -> list[tuple[str, str]]:
    """Each end of a dictionary form, with one that may take its place."""
    listed = (one.partition(">") for language in LANGUAGES.values() for one in language.endings)
    return sorted(
        {(searchable(bare), searchable(end)) for end, _, ends in listed for bare in ends.split("/")}
    )


@cache
def prefixes() -> list[str]:
    """The articles and prepositions that Arabic and Hebrew write onto a word."""
    listed = (one.partition(">")[0] for language in LANGUAGES.values() for one in language.prefixes)
    return sorted({prefix for prefix in map(searchable, listed) if not is_latin(prefix)})


def inflections(word: str) -> set[str]:
    """For a word that is not in Latin letters, only those that do not start with it."""
    if not is_latin(word):
        pairs = [pair for bare, end in endings() for pair in ((bare, end), (end, bare)) if pair[0]]
        own = (prefix for prefix in prefixes() if ord(prefix[0]) >> 8 == ord(word[0]) >> 8)
        return _declined(word, pairs) | {prefix + word for prefix in own}
    if not word[-1].isalpha():
        return set()
    latin = [pair for pair in endings() if is_latin(pair[1])] if len(word) >= SHORTEST_TO_DECLINE else []
    return _declined(word, latin) | _english(word)


def _declined(word: str, pairs: list[tuple[str, str]]) -> set[str]:
    fitting = ((old, new) for old, new in pairs if word.endswith(old) and len(word) - len(old) > 2)
    return {word.removesuffix(old) + new for old, new in fitting}


def _english(word: str) -> set[str]:
    stem = re.sub(r"(?<=...[^aious])s$", "", word)
    plural = "es" if stem[-1] in "hosxz" else "s"
    return {stem, stem + "s", stem + plural, *(stem.removesuffix("e") + end for end in ("ed", "ing"))}
