"""Which script a word is in, and which languages are written in it."""

import unicodedata
from functools import cache

from newsburst.languages import LANGUAGES


def script_of(word: str) -> str:
    """That of its first letter, such as "latin", "han" or "katakana"; nothing if it has no letter."""
    return _script_of_letter(next(filter(str.isalpha, word), ""))


@cache
def languages_of_script(script: str) -> tuple[str, ...]:
    return tuple(code for code, language in LANGUAGES.items() if script in language.scripts)


@cache
def _script_of_letter(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0].lower() if letter else ""
    return "han" if script in ("cjk", "ideographic") else script
