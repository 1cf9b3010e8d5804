"""Posts about nothing: Zipfian words by Zipfian authors, in a daily rhythm."""

from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

DAY = 86_400
HOURLY_VOLUME = (5, 3, 2, 2, 2, 3, 4, 6, 8, 9, 9, 10, 11, 11, 10, 10, 10, 11, 12, 13, 13, 12, 10, 7)
SYLLABLES = [onset + vowel for onset in "bdfgklmnprstvz" for vowel in "aeio"]
NAMES = """ana ben chidi dana elif femi gita hugo ines jon kira luis mei nour omar priya quinn rosa sam tariq
    uma vik wren yara zoe"""


def moments(shares: NDArray[np.float64]) -> NDArray[np.int64]:
    """The second of the day by which each share of its posts has been written."""
    written = np.cumsum((0, *HOURLY_VOLUME)) / sum(HOURLY_VOLUME)
    return np.interp(shares, written, np.linspace(0, DAY, 25)).astype(np.int64)


def handles(numbers: NDArray[np.int64]) -> pl.Series:
    names = pl.Series(NAMES.split())
    return names.gather(numbers % len(names)) + "_" + pl.Series(numbers // len(names)).cast(pl.String)


def chatter(random: np.random.Generator, seconds: NDArray[np.int64], authors: int) -> pl.DataFrame:
    size = len(seconds)
    vocabulary = _vocabulary()

    def some(share: float) -> pl.Series:
        return pl.Series(random.random(size) < share)

    posts = pl.DataFrame(
        {
            "moment": seconds,
            "text": _sentences(random, size),
            "author": handles(_zipf(random, size, authors, flatness=authors / 30)),
            "other": handles(_zipf(random, size, authors, flatness=10)),
            "tag": vocabulary.gather(200 + _zipf(random, size, 5000, flatness=20)).str.replace_all(" ", ""),
            "url": "https://example.org/" + pl.Series(random.integers(1 << 30, size=size)).cast(pl.String),
            "ending": pl.Series(["", "", ".", ".", "!", "?"]).gather(random.integers(6, size=size)),
            "reply": some(0.15),
            "repost": some(0.08),
            "tagged": some(0.1),
            "linked": some(0.15),
        }
    ).with_columns(
        reply=pl.col("reply") & ~pl.col("repost"),
        mention=pl.when(pl.col("reply")).then("other"),
        tag=pl.when("tagged").then("tag"),
        url=pl.when("linked").then("url"),
    )
    posts = posts.with_columns(
        text=pl.concat_str(
            "@" + pl.col("mention"),
            pl.col("text") + pl.col("ending"),
            "#" + pl.col("tag"),
            "url",
            separator=" ",
            ignore_nulls=True,
        )
    )
    earlier = posts.select("author", "text")[np.maximum(0, np.arange(size) - random.geometric(0.02, size))]
    return posts.select(
        "moment",
        "author",
        "reply",
        "repost",
        text=pl.when("repost").then("RT @" + earlier["author"] + ": " + earlier["text"]).otherwise("text"),
    )


def _sentences(random: np.random.Generator, size: int) -> pl.Series:
    vocabulary = _vocabulary()
    sentences = pl.Series(dtype=pl.String)
    for length, count in enumerate(np.bincount(4 + random.binomial(24, 0.35, size)).tolist()):
        if count:
            words = vocabulary.gather(_zipf(random, count * length, len(vocabulary), flatness=2))
            sentences.append(words.reshape((count, length)).arr.join(" "))
    return sentences.gather(random.permutation(size))


def _zipf(random: np.random.Generator, size: int, ranks: int, flatness: float) -> NDArray[np.int64]:
    """Ranks from 0, each about as likely as 1 / (rank + flatness)."""
    drawn: NDArray[np.float64] = flatness * np.expm1(random.random(size) * np.log1p(ranks / flatness))
    return np.minimum(drawn.astype(np.int64), ranks - 1)


@cache
def _vocabulary() -> pl.Series:
    """Everyday words and phrases, commonest first, then a long tail of made-up words."""
    everyday = Path(__file__).with_name("everyday.txt").read_text("utf-8").split()
    made_up = pl.Series(map("".join, product(SYLLABLES, repeat=3)))
    shuffled = made_up.gather(np.random.default_rng(0).permutation(len(made_up)))
    return pl.Series(everyday).str.replace_all("_", " ").append(shuffled).rechunk()
