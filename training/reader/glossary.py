"""Rough translations of single words, by their vectors. They teach the reader words that no example holds."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import wordfreq

from newsburst.text.vectors.table import text_vectors
from training.reader.examples import Example

Glossary = dict[str, dict[str, list[str]]]
"""By language and word, its like in that language."""
WORD = re.compile(r"[^\W\d_\u2e80-\u9fff][^\s\d!-@\[-`{-~\u2000-\u9fff«»।،]*")
LANGUAGES = "ar bn de en es fr he hi id it ko nl pl pt ru ta tr uk"
N_WORDS, N_TRANSLATED, N_LIKES, LEAST_LIKENESS = 30_000, 16_000, 3, 0.7


def glossary_of(examples: Sequence[Example]) -> Glossary:
    uses = Counter(word for example in examples for word in WORD.findall(example.text.lower()))
    words = [word for word, _ in uses.most_common(N_TRANSLATED)]
    vectors = text_vectors(words)
    return {lang: _likes(words, vectors, wordfreq.top_n_list(lang, N_WORDS)) for lang in LANGUAGES.split()}


def _likes(words: list[str], vectors: np.ndarray, others: list[str]) -> dict[str, list[str]]:
    others = [other for other in others if WORD.fullmatch(other)]
    table, likes = text_vectors(others).T, {}
    for first in range(0, len(words), 500):
        for word, likeness in zip(words[first:], vectors[first : first + 500] @ table, strict=False):
            near = np.flatnonzero(likeness > max(LEAST_LIKENESS, likeness.max() - 0.1))
            if len(near):
                likes[word] = [others[at] for at in near[np.argsort(-likeness[near])[:N_LIKES]]]
    return likes
