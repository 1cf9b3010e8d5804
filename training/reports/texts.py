"""The texts that teach what reads like news: a few with grades, and many for the teacher to grade."""

import re
from functools import cache
from itertools import islice
from pathlib import Path

import polars as pl

from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from training.data import data_file
from training.reader.texts import key_of, lead_of

GRADES = Path(__file__).parents[1] / "labels" / "news.tsv"
"""Model-labelled: a hash of each text, its source and its grade."""
TAUGHT = GRADES.with_name("news-taught.parquet")
"""A hash of each text, its source, and the teacher's worth in hundredths."""
WORTH = {0: 0.0, 1: 0.3, 2: 0.75, 3: 1.0}
HELD_OUT = ("europe", "crises", "congress-sentence", "raw")
"""The sources whose grades the teacher never sees."""
LEAD = 280
# By source, its files and how many of its texts the teacher grades.
SOURCES = {
    "world": (["streams/world-2024.parquet"], 40_000),
    "europe": (["streams/europe-2023.parquet"], 36_000),
    "india": (["streams/india-news-hi-en.parquet", "news/mr-headlines.csv", "news/ta-headlines.csv"], 12_000),
    "telegram": (["streams/telegram-news-ru.parquet"], 3000),
    "aggregator": (["streams/aggregator-2014.parquet"], 3000),
    "congress": (["streams/congress-2020.parquet"], 14_000),
    "crises": (["streams/crises.parquet", "streams/overlaid.parquet"], 24_000),
    "events2012": (["streams/events2012-in-chatter.parquet"], 22_000),
    "raw": (["streams/events2012-one-raw-day.parquet"], 4000),
    "match": (["streams/one-topic-match.parquet"], 5000),
    "breaking": (["streams/breaking-charliehebdo.parquet", "streams/breaking-ottawashooting.parquet"], 5000),
    "exports": (["exports/spreadsheet-pt.csv", "exports/twitter-v1-uk-election.jsonl.xz"], 6000),
    "translated": (["text/wmt-news.parquet"], 4000),
    "congress-sentence": (["streams/congress-2020.parquet"], 8000),
    "summary-sentence": (["streams/world-2024.parquet"], 4000),
}


@cache
def graded() -> pl.DataFrame:
    labels = _with_texts(pl.read_csv(GRADES, separator="\t", schema_overrides={"key": pl.String}))
    return labels.with_columns(worth=pl.col("grade").replace_strict(WORTH))


@cache
def taught() -> pl.DataFrame:
    return _with_texts(pl.read_parquet(TAUGHT)).with_columns(pl.col("worth") / 100)


def ungraded() -> pl.DataFrame:
    """A sample of each source, by hash."""
    known, rows = set(graded()["key"]), []
    for source, (_, most) in SOURCES.items():
        texts = _texts(source)
        keys = list(islice((key for key in sorted(texts) if key not in known and texts[key]), most))
        rows += [(key, source, texts[key]) for key in keys]
        known.update(keys)
    return pl.DataFrame(rows, ["key", "source", "text"], orient="row")


def _with_texts(labels: pl.DataFrame) -> pl.DataFrame:
    texts = {key: text for source in SOURCES for key, text in _texts(source).items()}
    return labels.with_columns(text=pl.Series([texts[key] for key in labels["key"]]))


@cache
def _texts(source: str) -> dict[str, str]:
    column = "summary" if source.startswith("summary") else "text"
    texts = [text for name in SOURCES[source][0] for text in _table(name)[column].drop_nulls()]
    if source.endswith("sentence"):
        texts = [sentence for text in texts for sentence in re.split(r"(?<=[.!?।])\s+(?=\S)|\n+", text)]
    return {key_of(lead): lead for lead in (lead_of(text, LEAD) for text in texts)}


def _table(name: str) -> pl.DataFrame:
    if name.startswith("exports"):
        return pl.concat(read_posts(data_file(name), ReadOptions(), Tally()))
    return (pl.read_csv if name.endswith("csv") else pl.read_parquet)(data_file(name))
