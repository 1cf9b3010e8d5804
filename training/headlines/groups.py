"""Groups of real posts, with the sentences that could head each. GUIDE.md defines the grades."""

import json
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from newsburst.detection.headlines.choice import Judges, features_of
from newsburst.detection.headlines.sentences import Sentences, sentences_of
from newsburst.detection.sparse import Rows, rows_of
from newsburst.detection.window import Window, count_window
from newsburst.model.posts import conform
from newsburst.text.vectors.table import word_vectors
from training.data import data_file
from training.reader.texts import key_of

LABELS = Path(__file__).parents[1] / "labels" / "headlines.jsonl"
"""Model-labelled: the ids of a group's posts, and the grades of some of its sentences, by their hashes."""
UNGRADED, BAD, FAIR, GOOD = range(-1, 3)
WORTH = np.float32([0, 0.35, 1])
WITH_BODIES = " with bodies"
"""After a stream's name: its summaries follow its titles, as in a feed."""


class Group(NamedTuple):
    stream: str
    window: Window
    directions: np.ndarray
    posts: Rows
    sentences: Sentences
    grades: np.ndarray
    """By sentence."""

    @property
    def worth(self) -> np.ndarray:
        """Of the graded sentences."""
        return WORTH[self.grades[self.grades > UNGRADED]]

    def features(self, judges: Judges) -> np.ndarray:
        return features_of(self.window, self.directions, self.posts, self.sentences, judges)


def graded_groups() -> list[Group]:
    return [group_of(**json.loads(line)) for line in LABELS.read_text("utf-8").splitlines()]


def group_of(stream: str, posts: list[str], grades: dict[str, int]) -> Group:
    own = conform(posts_of(stream).filter(pl.col("id").is_in(posts)).sort("time", "id"))
    window = count_window(own["time"][0], own["time"][-1] + timedelta(hours=1), own)
    directions, _ = word_vectors(window.tokens, window.phrases.firsts[: len(window.is_content)])
    rows = rows_of([np.arange(len(own))], len(own))
    sentences = sentences_of(window, rows)
    keys = (sentence_key(sentences.text(window.tokens, at)) for at in range(len(sentences.posts)))
    return Group(
        stream, window, directions, rows, sentences, np.array([grades.get(key, UNGRADED) for key in keys])
    )


def sentence_key(text: str) -> str:
    """Only letters and figures count, so a grade outlives a change in how signs are tidied."""
    return key_of("".join(filter(str.isalnum, text.casefold())))[:8]


@cache
def posts_of(stream: str) -> pl.DataFrame:
    posts = pl.read_parquet(data_file(f"streams/{stream.removesuffix(WITH_BODIES)}.parquet"))
    if stream.endswith(WITH_BODIES):
        posts = posts.with_columns(text=pl.concat_str("text", "summary", separator="\n", ignore_nulls=True))
    return posts.with_columns(pl.col("id").cast(pl.String))
