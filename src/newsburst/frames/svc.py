"""The system of Balouchzahi and Shashirekha (2020): a linear SVC over the characters of single words."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from newsburst.frames.labels import CLASSES
from newsburst.frames.tagger import MODELS
from newsburst.kernels import Floats
from newsburst.model.frame import Span

LABELS = (None, *CLASSES)
COLUMNS = 1 << 17
_WORD = re.compile(r"\S+")


def tokens(texts: Sequence[str], lang: str) -> list[str]:
    """Each text without punctuation and stop words. A word that is either comes out empty."""
    import polars as pl

    from newsburst.text.lexicon import FUNCTION_WORDS

    def clean(strings: Sequence[str]) -> list[str]:
        series = pl.Series([string.encode(errors="replace").decode() for string in strings], dtype=pl.String)
        return (
            series.str.normalize("NFC")
            .str.to_lowercase()
            .str.replace_all(r"[\p{P}\p{S}\p{Cf}]", "")
            .to_list()
        )

    stop_words = set(clean(list(FUNCTION_WORDS[lang])))
    return [" ".join(word for word in text.split() if word not in stop_words) for text in clean(texts)]


def count_features(cleaned: Sequence[str]) -> Any:
    """Counts of character 1- to 4-grams, and of prefixes and suffixes of 1 to 3, in a sparse matrix."""
    from sklearn.feature_extraction.text import HashingVectorizer

    vectoriser = HashingVectorizer(analyzer=_grams, n_features=COLUMNS, norm=None, alternate_sign=False)
    return vectoriser.transform(cleaned)


def _grams(token: str) -> list[str]:
    grams = [token[at : at + n] for n in (1, 2, 3, 4) for at in range(len(token) - n + 1)]
    affixes = range(1, min(len(token), 3) + 1)
    return [*grams, *(f"\t{token[:n]}" for n in affixes), *(f"{token[-n:]}\t" for n in affixes)]


class Svc:
    def __init__(self, lang: str, weights: Floats) -> None:
        """`weights` has a column for each of `LABELS`, and the intercepts in its last row."""
        self.lang, self.weights = lang, weights

    def tag(self, texts: Sequence[str]) -> list[list[Span]]:
        """Each word that is a trigger, with its class and no subtype."""
        words = list({word for text in texts for word in text.split()})
        cleaned = tokens(words, self.lang)
        choices = (count_features([*cleaned, ""]) @ self.weights[:-1] + self.weights[-1]).argmax(axis=1)
        labels = {
            word: LABELS[choice]
            for word, token, choice in zip(words, cleaned, choices, strict=False)
            if token
        }
        return [
            [
                Span(*word.span(), label, word[0])
                for word in _WORD.finditer(text)
                if (label := labels.get(word[0]))
            ]
            for text in texts
        ]


@cache
def load_svc(lang: str) -> Svc:
    with np.load(MODELS / f"{lang}-svc.npz") as arrays:
        return Svc(lang, arrays["weights"].astype(np.float32))
