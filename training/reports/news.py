"""Learning what reads like news, from the grades that GUIDE.md defines and from the teacher's."""

from collections.abc import Collection

import numpy as np
import polars as pl
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

from newsburst.detection.patterns import TokenSpans
from newsburst.detection.reports.news import N_FEATURES, STEP, NewsModel, features_of
from newsburst.evaluation.generator import Stream
from newsburst.kernels import Ints
from newsburst.text.tokens import Tokens, tokenise
from newsburst.text.vectors.table import Directions, word_vectors
from training.network import fit_network
from training.patterns import matrix_of
from training.reports.texts import graded, taught

# Against a text that the teacher graded.
WEIGHT_OF_A_GRADE = 3.0
N_GIBBERISH, LOWERED = 2000, 0.2
UNITS, PENALTY = 16, 1e-3
SLOTS, WORDING_PENALTY = 1 << 19, 5e-6
# Rare and faint patterns get no weight, so that most slots are empty and an unknown word adds nothing.
LEAST_TEXTS, FAINT = 5, 0.1


def fit_news(without: Collection[str] = ()) -> NewsModel:
    """The network comes first, so that it can stand alone in a language whose wording is unknown."""
    lessons = _lessons(without)
    answers, shares = lessons["worth"].to_numpy(), (lessons["weight"] / lessons["weight"].sum()).to_numpy()
    tokens, words, directions, spans = inputs_of(lessons["text"])
    features = features_of(tokens, words, directions, spans)
    network = fit_network(features, answers, shares, np.zeros(N_FEATURES), UNITS, PENALTY)

    known, patterns = logit(network(features).clip(1e-4, 1 - 1e-4)), matrix_of(tokens, SLOTS)
    wording, slots = np.zeros(SLOTS, np.float32), np.flatnonzero((patterns > 0).sum(axis=0) >= LEAST_TEXTS)
    slots = slots[np.abs(_corrections(patterns[:, slots], known, answers, shares)) >= FAINT]
    wording[slots] = np.rint(_corrections(patterns[:, slots], known, answers, shares) / STEP).clip(-127, 127)
    return NewsModel(network, wording * STEP)


def inputs_of(texts: pl.Series) -> tuple[Tokens, Ints, Directions, TokenSpans]:
    tokens = tokenise(texts)
    _, firsts, words = np.unique(tokens.hashes, return_index=True, return_inverse=True)
    return tokens, words.astype(np.int32), word_vectors(tokens, firsts)[0], TokenSpans.of_posts(tokens)


def _lessons(without: Collection[str]) -> pl.DataFrame:
    real = pl.concat(
        texts.filter(~pl.col("source").is_in(list(without))).select("text", "worth", weight=weight)
        for texts, weight in ((graded(), WEIGHT_OF_A_GRADE), (taught(), 1.0))
    )
    # Many users write no capitals, and some collections have lost them.
    lowered = real.sample(fraction=LOWERED, seed=0).with_columns(pl.col("text").str.to_lowercase())
    # Invented words amid function words, or the network would take what it does not know for names.
    invented = Stream(days=1, posts_per_day=N_GIBBERISH, planted=False, seed=1).posts()
    return pl.concat([real, lowered, invented.select("text", worth=0.0, weight=WEIGHT_OF_A_GRADE)])


def _corrections(
    patterns: sparse.csr_array, known: np.ndarray, answers: np.ndarray, shares: np.ndarray
) -> np.ndarray:
    """Logistic weights on top of `known` log-odds."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = known + patterns @ weights
        cost = shares @ (np.logaddexp(0, logits) - answers * logits) + WORDING_PENALTY * weights @ weights / 2
        return cost, (shares * (expit(logits) - answers)) @ patterns + WORDING_PENALTY * weights

    options = {"maxiter": 80, "gtol": 1e-9}
    return minimize(loss, np.zeros(patterns.shape[1]), jac=True, method="L-BFGS-B", options=options).x
