"""The chance that each sentence would head its group well."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsburst.detection.headlines.agreement import AGREEMENT, agreement_of
from newsburst.detection.headlines.form import FORM, form_of
from newsburst.detection.headlines.sentences import Sentences, sentences_of
from newsburst.detection.learned.classifiers import sigmoid
from newsburst.detection.learned.network import Network, shipped_network
from newsburst.detection.patterns import log_odds
from newsburst.detection.reports.news import NewsModel, shipped_news
from newsburst.detection.sparse import Rows
from newsburst.detection.window import Window
from newsburst.kernels import Floats
from newsburst.text.vectors.table import Directions

WORDING, NETWORK = (Path(__file__).with_name("models") / f"{name}.npz" for name in ("wording", "headline"))
# Each with the way in which it can move the chance: up, down or either.
FEATURES = {"news": 1, "plain": 1, "plainest": 1} | FORM | AGREEMENT
NEWS, COPY = map(list(FEATURES).index, ("news", "copy"))


class Judges(NamedTuple):
    """Of a sentence by itself. Only the model of news carries over to languages without grades."""

    plain: Floats
    """The weights of patterns for stating what happened."""
    preview: Floats
    """And for telling of what is yet to come."""
    news: NewsModel


class Rated(NamedTuple):
    sentences: Sentences
    news: Floats
    """How much each reads like news, whatever its group."""
    chances: Floats


def rate(window: Window, directions: Directions, groups: Rows) -> Rated:
    """The posts of a group are in time order. `directions` are those of the window's words."""
    sentences = sentences_of(window, groups)
    features = features_of(window, directions, groups, sentences, _shipped_judges())
    return Rated(sentences, features[:, NEWS], chances_of(features, shipped_network(NETWORK)))


def features_of(
    window: Window, directions: Directions, groups: Rows, sentences: Sentences, judges: Judges
) -> Floats:
    tokens, spans = window.tokens, sentences.spans(window.tokens)
    newsiness = judges.news.grade(tokens, window.phrases.at[0], directions, spans)
    plainness = log_odds(tokens, spans, judges.plain)
    ahead = sigmoid(log_odds(tokens, spans, judges.preview))
    agreement = agreement_of(window, directions, groups, sentences, newsiness, ahead)
    plainest = plainness - plainness[sentences.best(plainness)[sentences.groups]]
    return np.column_stack([newsiness, plainness, plainest, form_of(tokens, sentences), agreement])


def chances_of(features: Floats, network: Network) -> Floats:
    """A copy's is halved: the grades are of words alone, but the link should lead to who wrote them."""
    return network(features) / (1 + features[:, COPY])


@cache
def _shipped_judges() -> Judges:
    with np.load(WORDING) as arrays:
        plain, preview = (arrays[name].astype(np.float32) for name in ("plain", "preview"))
    return Judges(plain, preview, shipped_news())
