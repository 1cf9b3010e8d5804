"""Counting how often the labellers put each word in a span."""

import numpy as np
from scipy.special import logit

from newsburst.frames.tagging.chain import REPORTED
from newsburst.frames.tagging.precedents import CLOSING, OPENING, OWN, USES, WITHIN, precedent_keys
from newsburst.frames.tagging.weights import Index, Weights
from newsburst.frames.tagging.words import Spans, TaggerWords
from newsburst.kernels import Floats, Ints

DOUBT = 4
"""How many uses it takes to outweigh the rate that was expected."""
USUAL = 0.05
LIMIT = 100_000


def fit_precedents(words: TaggerWords, spans: Spans) -> Weights:
    marks = np.zeros((len(words.starts), USES), np.float32)
    for _, first, last, kind in np.column_stack(spans.select(spans.kind < REPORTED)).tolist():
        marks[first, OPENING + kind] = marks[last, CLOSING + kind] = marks[
            first : last + 1, WITHIN + kind
        ] = 1
    texts = np.repeat(np.arange(len(words.offsets) - 1), np.diff(words.offsets))
    keys, rows, worths, stem_rates = [], [], [], np.zeros(0)
    for template, column in enumerate(precedent_keys(words, texts, np.arange(len(texts))).T):
        distinct, example, numbers, uses = np.unique(
            column, return_index=True, return_inverse=True, return_counts=True
        )
        hits = _sums(marks, numbers, len(distinct))
        expected = USUAL if template < len(OWN) else stem_rates[example]
        rates = (hits + DOUBT * expected) / (uses[:, None] + DOUBT)
        stem_rates = stem_rates if template else rates[numbers]
        keys.append(distinct)
        # Halved, to fit a byte.
        rows.append(np.column_stack([logit(rates) - logit(expected), np.log1p(uses)]) / 2)
        worths.append(np.abs(rates - expected).sum(axis=1) * uses)
    return Weights.strongest(
        Index(np.hstack(keys)), np.vstack([np.zeros(USES + 1), *rows]), np.hstack([0, *worths]), LIMIT
    )


def _sums(marks: Floats, numbers: Ints, count: int) -> Floats:
    words, columns = marks.nonzero()
    return (
        np.bincount(numbers[words] * USES + columns, minlength=count * USES)
        .reshape(-1, USES)
        .astype(np.float32)
    )
