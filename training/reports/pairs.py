"""Learning which two reports tell of one happening."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from newsburst.detection.learned.network import Network
from newsburst.detection.reports.pairs import FEATURES, near_pairs
from newsburst.stories.tracking.waiting import PATIENCE
from training.network import fit_network
from training.tracker.streams import contexts_of, desks, labelled_posts

STREAMS = ("desk-english", "desk-world", "world-2024", "europe-2023", "aggregator-2014")
MOST_POSTS = 2000
SIGNS = {"apart": -1, "usual": 0, "other_names": -1}
UNITS, PENALTY = 8, 2e-5


class Pairs(NamedTuple):
    features: np.ndarray
    answers: np.ndarray
    weights: np.ndarray


def fit_pairs(without: Collection[str] = ()) -> Network:
    taught = [pairs_in(name) for name in (*STREAMS, *desks()) if name not in without]
    signs = np.array([SIGNS.get(name, 1) for name in FEATURES])
    return fit_network(*map(np.concatenate, zip(*taught, strict=True)), signs, UNITS, PENALTY)


@cache
def pairs_in(stream: str) -> Pairs:
    posts = labelled_posts(stream)
    labelled = posts.drop_nulls("event")
    labels = dict(labelled.sample(min(MOST_POSTS, len(labelled)), seed=0).select("id", "event").iter_rows())
    sketches, events = map(np.concatenate, zip(*_sketched(posts, labels), strict=True))
    pairs, features = map(np.concatenate, zip(*near_pairs(sketches), strict=True))
    is_asked = np.diff(sketches["time"][pairs]).ravel() < PATIENCE
    _, happenings, sizes = np.unique(events, return_inverse=True, return_counts=True)
    ones, others = happenings[pairs[is_asked]].T
    # A large happening has pairs by the thousand, and teaches more than others, but not in proportion.
    weights = (sizes[ones] * sizes[others]) ** -0.25
    return Pairs(features[is_asked], np.float32(ones == others), weights / weights.sum())


def _sketched(posts: pl.DataFrame, labels: dict[str, str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for context in contexts_of(posts):
        rows, sketches, _ = context.reports
        ids = context.window.posts["id"].gather(rows)
        is_labelled = ids.is_in(list(labels))
        yield (
            sketches[is_labelled.to_numpy()],
            np.array([labels[id] for id in ids.filter(is_labelled)], object),
        )
