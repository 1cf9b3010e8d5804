"""Rebuild the table of everyday phrases, which stands in for the past when a stream has little."""

import numpy as np
import polars as pl

from newsburst.background.counts import ALL_WORDS, SOURCES
from newsburst.background.everyday import TABLE
from newsburst.detection.window import count_window
from newsburst.model.posts import conform
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from newsburst.text.hashing import HASH_VERSION
from training.data import data_file

CORPORA = (
    "streams/breaking-ottawashooting.parquet",
    "streams/congress-2020.parquet",
    "streams/india-news-hi-en.parquet",
    "streams/telegram-news-ru.parquet",
    "exports/RC_2006-02.bz2",
    "exports/spreadsheet-pt.csv",
)
PARTS = 5
LEAST_RATE = 1.5e-5


def steady_rates(corpus: str) -> pl.DataFrame:
    """Each phrase's texts per word in the part where it is second rarest, which leaves out any one event."""
    posts = pl.concat(read_posts(data_file(corpus), ReadOptions(), Tally())).sort("time", "id")
    posts = conform(posts.gather_every(1 + len(posts) // 100_000).drop("author"))
    rates = []
    for part in posts.iter_slices(1 + len(posts) // PARTS):
        counts = count_window(part["time"][0], part["time"][-1], part).counts
        rates.append(
            pl.DataFrame({"key": counts.keys, "rate": counts.values[:, SOURCES] / counts.totals[ALL_WORDS]})
        )
    by_key = pl.concat(rates).group_by("key").agg(pl.col("rate").top_k(PARTS - 1).min(), pl.len())
    return by_key.filter(pl.col("len") >= PARTS - 1, pl.col("rate") >= LEAST_RATE).drop("len")


def main() -> None:
    table = pl.concat(map(steady_rates, CORPORA)).group_by("key").max().sort("key")
    rates = table["rate"].to_numpy().astype(np.float32)
    np.savez(TABLE, hash_version=HASH_VERSION, keys=table["key"].to_numpy(), rates=rates)
    print(f"{len(table):,} phrases")


if __name__ == "__main__":
    main()
