"""Stories of the desk streams beside BERTopic's topics: python -m benchmarks.peers

BERTopic brings PyTorch, so it needs an environment of its own; docs/figures/peers.md says how to make one.
"""

import logging
import time
from collections.abc import Callable
from functools import cache, partial

import numpy as np
import polars as pl
from bertopic import BERTopic
from hdbscan import HDBSCAN
from sentence_transformers import SentenceTransformer
from sklearn.preprocessing import Normalizer

import newsburst
from benchmarks.quality import print_table
from benchmarks.stories import bcubed, fates
from training.tracker.streams import Stream, labelled_posts

STREAMS = ("desk-english", "desk-world")
# UMAP is random, so BERTopic's figures are means.
RUNS = 3
OUTLIER = -1
Groups = list[list[str]]


@cache
def encoder() -> SentenceTransformer:
    """What `BERTopic(language="multilingual")` loads."""
    return SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", device="cpu")


def topics(posts: pl.DataFrame, **settings: object) -> Groups:
    found, _ = BERTopic(embedding_model=encoder(), **settings).fit_transform(posts["text"].to_list())
    grouped = posts.with_columns(topic=pl.Series(found)).filter(pl.col("topic") != OUTLIER).group_by("topic")
    return grouped.agg("id")["id"].to_list()


def stories(posts: pl.DataFrame) -> Groups:
    return [story.post_ids for story in newsburst.detect(posts).stories]


WAYS: dict[str, Callable[[pl.DataFrame], Groups]] = {
    "newsburst": stories,
    "BERTopic, defaults": topics,
    "BERTopic, small topics": partial(topics, min_topic_size=2),
    # The best of eight settings on these streams: no reduction, and any two close headlines are a topic.
    "BERTopic, tuned": partial(
        topics, umap_model=Normalizer(), hdbscan_model=HDBSCAN(min_cluster_size=2, min_samples=1)
    ),
}


def measured(way: Callable[[pl.DataFrame], Groups], posts: pl.DataFrame, stream: Stream) -> dict[str, float]:
    clock, cpu = time.perf_counter(), time.process_time()
    groups = way(posts)
    seconds = {"Seconds": time.perf_counter() - clock, "CPU seconds": time.process_time() - cpu}
    f1 = np.mean([fate.f1 for fate in fates(stream, groups).values()])
    return {"Groups": len(groups), "F1": f1, "B-cubed": bcubed(stream, groups), **seconds}


def main() -> None:
    for name in STREAMS:
        posts, rows = labelled_posts(name), []
        stream = Stream(name, dict(posts.select("id", "event").iter_rows()), [])
        for method, way in WAYS.items():
            if name == STREAMS[0]:
                way(posts.drop("event"))  # Loading and compiling are not timed.
            runs = pl.DataFrame([measured(way, posts.drop("event"), stream) for _ in range(RUNS)])
            rows.append({"Method": method, **runs.mean().row(0, named=True)})
        print_table(f"{name}: {len(posts):,} headlines", rows)


if __name__ == "__main__":
    logging.getLogger("newsburst").setLevel(logging.ERROR)
    main()
