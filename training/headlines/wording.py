"""Fitting the weights of wording: for stating what happened, and for telling of what is yet to come."""

from collections.abc import Collection, Sequence
from functools import cache

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from newsburst.text.tokens import tokenise
from training.headlines.groups import LABELS, UNGRADED, Group, posts_of
from training.patterns import matrix_of
from training.reader.texts import key_of
from training.reports.texts import graded

PREVIEWS = LABELS.with_name("previews.tsv")
"""Model-labelled: a hash of each text, and whether it tells of what is yet to come."""
STREAMS = ("world-2024", "europe-2023", "congress-2020")
# By grade of news. The best grade is for what has happened.
PLAINNESS, BEST, WEIGHT_OF_NEWS = np.float32([0, 0, 0.3, 1]), 3, 0.3
SLOTS = 1 << 17
# A pattern of fewer texts than this gets no weight.
LEAST_TEXTS = 4
PLAIN_FREEDOM, PREVIEW_FREEDOM = 1.0, 3.0


def fit_plain(groups: Sequence[Group], sources: Collection[str]) -> np.ndarray:
    """From these groups, and from the grades of news but those of `sources`."""
    is_kept = ~graded()["source"].is_in(list(sources)).to_numpy()
    own = map(_graded_sentences, groups)
    answers = np.concatenate([PLAINNESS[graded()["grade"]][is_kept], *(group.worth for group in groups)])
    shares = np.where(np.arange(len(answers)) < is_kept.sum(), WEIGHT_OF_NEWS, 1)
    return _fit(sparse.vstack([_news()[is_kept], *own]), answers, shares, PLAIN_FREEDOM)


def fit_preview(streams: tuple[str, ...], sources: Collection[str]) -> np.ndarray:
    """Without the texts of `streams` and `sources`."""
    previews = _previews().filter(~pl.col("stream").is_in(streams))
    is_past = graded().select((pl.col("grade") == BEST) & ~pl.col("source").is_in(list(sources))).to_series()
    patterns = sparse.vstack([_whole(previews["text"]), _news()[is_past.to_numpy()]])
    answers = np.append(previews["is_preview"], np.zeros(is_past.sum()))
    return _fit(patterns, answers, np.ones(len(answers)), PREVIEW_FREEDOM)


def _fit(patterns: sparse.csr_array, answers: np.ndarray, shares: np.ndarray, freedom: float) -> np.ndarray:
    slots = np.flatnonzero((patterns > 0).sum(axis=0) >= LEAST_TEXTS)
    # An answer between yes and no is an example of each.
    fitted = LogisticRegression(C=freedom, fit_intercept=False, solver="liblinear", random_state=0).fit(
        sparse.vstack([patterns.tocsr()[:, slots]] * 2),
        np.repeat([1, 0], len(answers)),
        np.append(answers * shares, (1 - answers) * shares),
    )
    weights = np.zeros(SLOTS, np.float32)
    weights[slots] = fitted.coef_[0].astype(np.float16)
    return weights


@cache
def _previews() -> pl.DataFrame:
    texts = pl.concat(posts_of(name).select("text", stream=pl.lit(name)) for name in STREAMS).drop_nulls()
    texts = texts.with_columns(key=pl.Series(map(key_of, texts["text"]))).unique("key", keep="first")
    labels = pl.read_csv(PREVIEWS, separator="\t", schema_overrides={"key": pl.String})
    return labels.join(texts, on="key").sort("key")


@cache
def _news() -> sparse.csr_array:
    return _whole(graded()["text"])


def _whole(texts: pl.Series) -> sparse.csr_array:
    return matrix_of(tokenise(texts), SLOTS)


def _graded_sentences(group: Group) -> sparse.csr_array:
    tokens = group.window.tokens
    return matrix_of(tokens, SLOTS, group.sentences.spans(tokens))[group.grades > UNGRADED]
