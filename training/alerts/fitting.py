"""From the moments of replays to the network."""

from collections.abc import Collection, Iterable

import numpy as np
import polars as pl

from newsburst.detection.learned.network import Network
from newsburst.live.breaking import FEATURES
from training.alerts.replays import Replayed
from training.network import fit_network
from training.tracker.streams import CHATTER

# The posts of a happening that is worth no alert, and of one that surely is.
SLIGHT, GREAT = 3, 10
# A happening has been announced once one of its stories has this many sources.
TOLD = 4
# The cost of an alert for chatter, which holds real news without a label, and for a repeat in a crowd.
UNLABELLED, REPEAT = 0.4, 4
# Waiting for a third source costs little, so an alert on two is worth less. At so many, it is long due.
HASTY, LATE = 0.65, 20
AGAINST, SETTING = ("reply", "age"), ("strictness", "volume", "burst", "peak")
UNITS, PENALTY = 8, 3e-3


def lessons_in(replay: Replayed) -> pl.DataFrame:
    """Each story at each size. It is worth an alert if its happening is, and no other story has told that."""
    sizes = replay.posts.group_by(happening="event").len("size")
    moments = replay.moments.with_columns(sources=pl.col("features").list.first().exp().round())
    moments = moments.join(sizes, on="happening", how="left", maintain_order="left")
    teller = pl.col("story").filter(pl.col("sources") >= TOLD).first().over("happening")
    told_at = pl.col("at").filter(pl.col("sources") >= TOLD).first().over("happening")
    is_repeat = ((pl.col("story") != teller) & (pl.col("at") >= told_at)).fill_null(False)
    worth = ((pl.col("size") - SLIGHT) / (GREAT - SLIGHT)).clip(0, 1).fill_null(0)
    worth *= (
        pl.when(pl.col("features").list.get(FEATURES.index("story_sources")) < 1).then(HASTY).otherwise(1)
    )
    lessons = moments.with_columns(
        answer=worth * (pl.col("happening") != CHATTER) * ~is_repeat, is_repeat=is_repeat
    )
    # Once a story is past its peak, or far past the size at which it is told, the answer no longer matters.
    lessons = lessons.filter(
        pl.col("sources") >= pl.col("sources").cum_max().over("story"), pl.col("sources") <= LATE
    )
    lessons = lessons.unique(["story", "sources"], keep="first", maintain_order=True)
    # Among outlets no post is chatter, so that label marks a mixed story, which is for the tracker to mend.
    is_crowd = CHATTER in sizes["happening"]
    lessons = lessons.filter((pl.col("happening") != CHATTER) | is_crowd)
    cost = (
        pl.when(pl.col("happening") == CHATTER)
        .then(UNLABELLED)
        .when(pl.col("is_repeat") & is_crowd)
        .then(REPEAT)
        .otherwise(1)
    )
    return lessons.with_columns(weight=cost / pl.int_range(1, pl.len() + 1).over("story"))


def fit(replays: Iterable[Replayed], without: Collection[str] = ()) -> Network:
    """`without` names streams and happenings to hold out."""
    lessons = pl.concat(
        own.with_columns(pl.col("weight") / len(own) ** 0.5)
        for replay in replays
        if replay.name not in without
        and len(own := lessons_in(replay).filter(~pl.col("happening").is_in(list(without))))
    )
    signs = [
        -1 if name in AGAINST or name.startswith("kin_") else int(name not in SETTING) for name in FEATURES
    ]
    features, answers = np.array(lessons["features"].to_list()), lessons["answer"].to_numpy()
    return fit_network(features, answers, lessons["weight"].to_numpy(), np.array(signs), UNITS, PENALTY)
