"""The countries in which a name is first looked for."""

import re
from collections import Counter
from collections.abc import Sequence

from newsburst.languages import LANGUAGES

# Endings such as .tv, .me and .co are sold everywhere, and say nothing of a country.
_ENDING = re.compile(r"https?://[^/?#]+\.(?!ai|am|be|cc|co|fm|gl|io|ly|me|to|tv)([a-z]{2})(?:[:/?#]|$)")


def country_of_link(link: str | None) -> str | None:
    found = _ENDING.match(link or "")
    return found and found[1].upper().replace("UK", "GB")


def homes_of(lang: str | None, outlets: Sequence[str | None]) -> tuple[str, ...]:
    """The country of most outlets, where that is known; then those of the language."""
    known = Counter(filter(None, outlets))
    usual = [
        country
        for country, count in known.most_common(1)
        if 2 * count >= max(known.total(), len(outlets) / 2)
    ]
    return tuple(dict.fromkeys([*usual, *(LANGUAGES[lang].countries if lang in LANGUAGES else ())]))
