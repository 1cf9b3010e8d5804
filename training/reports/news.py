"""Learning what reads like news. GUIDE.md defines the grades."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from newsburst.detection.learned.network import Network
from newsburst.detection.reports.news import N_FEATURES, features_of
from newsburst.evaluation.generator import Stream
from newsburst.text.tokens import tokenise
from newsburst.text.vectors.table import word_vectors
from training.data import data_file
from training.network import fit_network
from training.reader.texts import key_of, lead_of

LABELS = Path(__file__).parents[1] / "labels" / "news.tsv"
"""Model-labelled: a hash of each text, its source and its grade."""
STREAMS = (
    *(
        "world-2024",
        "europe-2023",
        "india-news-hi-en",
        "telegram-news-ru",
        "aggregator-2014",
        "congress-2020",
    ),
    *("crises", "overlaid", "events2012-in-chatter", "events2012-one-raw-day", "one-topic-match"),
    *("breaking-charliehebdo", "breaking-ottawashooting"),
)
LEAD, N_GIBBERISH = 280, 500
WORTH = np.float32([0, 0.3, 0.75, 1])
UNITS, PENALTY = 16, 7e-3


def fit_news(without: Collection[str] = ()) -> Network:
    taught = graded().filter(~pl.col("source").is_in(list(without))).select("text", "grade")
    taught = pl.concat([taught, pl.DataFrame({"text": gibberish(), "grade": 0}, taught.schema)])
    # Many users write no capitals, and some collections have lost them.
    texts = pl.concat([taught["text"], taught["text"].str.to_lowercase()])
    answers, weights = np.tile(WORTH[taught["grade"]], 2), np.repeat([1, 0.3], len(taught))
    return fit_network(features_in(texts), answers, weights, np.zeros(N_FEATURES), UNITS, PENALTY)


def gibberish() -> pl.Series:
    """Invented words amid function words, or the network would take what it does not know for names."""
    return Stream(days=1, posts_per_day=N_GIBBERISH, planted=False, seed=1).posts()["text"]


def features_in(texts: pl.Series) -> np.ndarray:
    tokens = tokenise(texts)
    words = np.arange(len(tokens.hashes), dtype=np.int32)
    return features_of(tokens, words, word_vectors(tokens, words)[0])


@cache
def graded() -> pl.DataFrame:
    labels = pl.read_csv(LABELS, separator="\t", schema_overrides={"key": pl.String})
    wanted = set(labels["key"])
    texts = {key: text for text in _texts() if (key := key_of(text)) in wanted}
    return labels.with_columns(text=pl.col("key").replace_strict(texts))


def _texts() -> Iterator[str]:
    """Posts, and the sentences of long ones."""
    streams = {name: pl.read_parquet(data_file(f"streams/{name}.parquet")) for name in STREAMS}
    for posts in streams.values():
        yield from (lead_of(text, LEAD) for text in posts["text"].drop_nulls())
    for text in pl.concat([streams["congress-2020"]["text"], streams["world-2024"]["summary"]]).drop_nulls():
        yield from (lead_of(sentence, LEAD) for sentence in re.split(r"(?<=[.!?।])\s+(?=\S)|\n+", text))
