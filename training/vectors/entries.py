"""What gets a vector: the teacher's pieces, and common words that it would cut into meaningless ones."""

from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
import polars as pl
import wordfreq

from newsburst.text.tokens import tokenise
from newsburst.text.vectors.pieces import piece_keys
from training.data import data_file
from training.vectors.table import LANGUAGES
from training.vectors.teacher import tokeniser

# The more a language inflects, the more of its words lie above a frequency.
LEAST_FREQUENCY = 6e-6
# News has words of its own, such as "floods". The last days of the world's headlines are kept for testing.
LEAST_NEWS_USES, NEWS_UNTIL = 3, datetime(2024, 10, 28, tzinfo=UTC)
NEWS = (
    "text/wmt-news",
    "text/current-events",
    "streams/europe-2023",
    "streams/india-news-hi-en",
    "streams/telegram-news-ru",
)
MOST_PIECES = 7


class Entries(NamedTuple):
    keys: np.ndarray
    texts: list[list[int]]
    """As the teacher's pieces."""


def pieces() -> Entries:
    """Of the spellings that fold alike, the commonest stands for all."""
    numbers = tokeniser().get_vocab()
    listed = sorted(numbers, key=numbers.__getitem__)
    keys = piece_keys(listed)
    has_word = np.diff(tokenise([piece.removeprefix("##") for piece in listed]).offsets) > 0
    usable = np.flatnonzero(has_word & np.array([piece[0] not in "[<" for piece in listed]))
    ranks = np.sort(usable[np.unique(keys[usable], return_index=True)[1]])
    return Entries(keys[ranks], ranks[:, None].tolist())


def words(known: np.ndarray) -> Entries:
    """Each is spelt as the teacher cuts it least, with a capital or without."""
    listed = [
        word
        for lang in LANGUAGES
        for word, frequency in wordfreq.get_frequency_dict(lang).items()
        if frequency >= LEAST_FREQUENCY
    ]
    listed = [word for word in (*_news_words(), *listed) if len(word) > 1 and not any(map(str.isdigit, word))]
    keys = piece_keys(listed)
    usable = np.flatnonzero((np.diff(tokenise(listed).offsets) == 1) & ~np.isin(keys, known))
    chosen = np.sort(usable[np.unique(keys[usable], return_index=True)[1]])
    spellings = (
        tokeniser()([spell(listed[word]) for word in chosen], add_special_tokens=False)["input_ids"]
        for spell in (str, str.capitalize)
    )
    texts = [min(ways, key=len) for ways in zip(*spellings, strict=True)]
    is_kept = [1 < len(text) <= MOST_PIECES for text in texts]
    return Entries(keys[chosen[is_kept]], [text for text, stays in zip(texts, is_kept, strict=True) if stays])


def _news_words() -> list[str]:
    world = pl.read_parquet(data_file("streams/world-2024.parquet")).filter(pl.col("time") < NEWS_UNTIL)
    texts = [
        world["text"],
        world["summary"],
        *(pl.read_parquet(data_file(f"{name}.parquet"))["text"] for name in NEWS),
    ]
    used = (
        pl.concat(texts).drop_nulls().unique().str.to_lowercase().str.extract_all(r"[\p{L}\p{M}]+").explode()
    )
    counts = used.drop_nulls().alias("word").value_counts()
    return sorted(counts.filter(pl.col("count") >= LEAST_NEWS_USES)["word"])
