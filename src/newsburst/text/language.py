"""Which language a text is in: by its function words where they settle it, else by py3langid."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl

from newsburst.kernels import Ints, kernel
from newsburst.text.lexicon import FUNCTION_WORDS, function_words
from newsburst.text.tokens import tokenise

LANGUAGES = list(FUNCTION_WORDS)
SAMPLE_CHARACTERS = 2000
# Shares of all function words. The smaller is enough for a language that shows many different ones.
CLEAR_SHARE, MINORITY_SHARE, MINORITY_WORDS = 0.02, 0.001, 7
# On a short post, a choice among all of py3langid's languages often falls on Latin or a creole.
COMMON_LANGUAGES = (
    "am ar as az be bg bn ca cs da de el en es et fa fi fr gu he hi hr hu hy id it ja ka kk km kn ko "
    "lo lt lv mk ml mn mr my ne nl no or pa pl ps pt ro ru si sk sl sq sr sv sw ta te th tl tr uk ur vi zh"
)
REMEMBERED = 4096
"""Guesses, as a live story is told again and again from much the same posts."""


def language_code(written: str | None) -> str | None:
    """The bare code, from a tag such as hi-IN."""
    return (written or "").strip().lower().replace("_", "-").partition("-")[0] or None


def identify(text: str) -> str | None:
    """The ISO 639 code, or None for a text without letters."""
    return identify_each([text])[0]


def identify_each(texts: pl.Series | Sequence[str]) -> list[str | None]:
    tokens = tokenise(texts)
    winners = vote(function_words().masks(tokens.hashes), tokens.offsets, len(LANGUAGES))
    return [
        LANGUAGES[winner] if winner >= 0 else _guess(tokens.post(post)[:SAMPLE_CHARACTERS])
        for post, winner in enumerate(winners.tolist())
    ]


def languages_in(masks: Ints, counts: Ints) -> int:
    """The mask of the languages that a body of text uses, given its words' function-word masks and counts."""
    listed = np.flatnonzero(masks)
    masks, counts = masks[listed], counts[listed]
    used, total = 0, counts.sum()
    # Greedy cover, so that English "in" and "was" do not bring in German and all its words.
    while len(masks):
        holds = masks[:, None] >> np.arange(len(LANGUAGES)) & 1
        covered, varied = counts @ holds, (counts > 1) @ holds >= MINORITY_WORDS
        covered *= covered >= np.where(varied, MINORITY_SHARE, CLEAR_SHARE) * total
        if not covered.any():
            break
        used |= 1 << int(covered.argmax())
        masks, counts = masks[masks & used == 0], counts[masks & used == 0]
    return used


@lru_cache(REMEMBERED)
def _guess(text: str) -> str | None:
    words = " ".join(word for word in text.split() if word[0] != "@" and "://" not in word)
    if not any(map(str.isalpha, words)):
        return None
    return str(_identifier().classify(words)[0])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(
        [language for language in identifier.labels if language in COMMON_LANGUAGES.split()]
    )
    return identifier


@kernel
def vote(masks: Ints, offsets: Ints, n_languages: int) -> Ints:
    """For each run of words, the language whose function words clearly lead, or -1."""
    winners = np.empty(len(offsets) - 1, np.int64)
    hits = np.empty(n_languages, np.int64)
    for run in range(len(winners)):
        hits[:] = 0
        for word in range(offsets[run], offsets[run + 1]):
            if masks[word]:
                for language in range(n_languages):
                    hits[language] += masks[word] >> language & 1
        best = second = 0
        for language in range(n_languages):
            if hits[language] > best:
                winners[run], best, second = language, hits[language], best
            else:
                second = max(second, hits[language])
        # A language without a list shares a few short words with some that have one.
        leads = best >= second + 2 and (3 * best >= 4 * second or best >= second + 6)
        if not leads or 6 * best < offsets[run + 1] - offsets[run]:
            winners[run] = -1
    return winners
