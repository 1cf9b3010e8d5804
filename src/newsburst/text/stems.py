"""Reducing words to their stems."""

from collections.abc import Sequence

import Stemmer

# Languages without a stemmer, such as Bengali and Marathi, inflect at the end, so prefixes stand in.
PREFIX = 4


def stems(words: Sequence[str], lang: str | None) -> list[str]:
    lowered = [word.lower() for word in words]
    try:
        return list(Stemmer.Stemmer(lang or "").stemWords(lowered))
    except KeyError:
        return [word[:PREFIX] for word in lowered]
