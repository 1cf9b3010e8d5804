"""The labelled streams that the tracker learns from: real ones, and remixes of real disasters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from newsburst.detection.context import WindowContext
from newsburst.detection.presets import detector_for
from newsburst.model.posts import conform
from newsburst.model.settings import Settings
from newsburst.pipeline.batch import find_in
from newsburst.pipeline.contexts import contexts
from newsburst.pipeline.slices import slices
from newsburst.pipeline.workers import open_workers
from newsburst.sources.tally import Tally
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.policy import Policy
from training.data import data_file
from training.tracker.incidents import incident_desks
from training.tracker.twins import common_words, strays_of, twins_of

CHATTER = ""
"""The label of a post that tells of no labelled happening. One that nobody has read has none."""
NOT = "not "
"""Before a label, for a post that was read only as to that story."""
# By stream: the file of its labels, and whether these cover only a sample.
REAL = {
    "overlaid": ("overlaid", False),
    "crises": ("crises", False),
    "events2012-in-chatter": ("events2012-in-chatter", False),
    "aggregator-2014": ("aggregator-2014", False),
    "desk-world": ("desk-world", False),
    "desk-english": ("desk-english", False),
    "world-2024": ("desk-world", True),
    "europe-2023": ("desk-english", True),
}
BURSTS = Path(__file__).parents[1] / "labels" / "stories.jsonl"
"""Model-labelled. A story has up to three `posts` of each of its bursts. Of the other posts that a
tracker was tempted by, a sample is in `more` if they belong and in `others` if not."""
N_REMIXES, N_TWIN_STREAMS = 12, 12
KINDS = ("quake", "flood|hurricane|typhoon|storm", "fire", "crash", "bomb|explosion|shoot")


@dataclass(frozen=True)
class Stream:
    name: str
    labels: dict[str, str]
    windows: list[Findings]


@cache
def desks() -> dict[str, pl.DataFrame]:
    """Thin streams. Those of headlines are model-labelled, and a headline without a story is alone."""
    labels = pl.read_csv(BURSTS.with_name("desks.tsv"), separator="\t", infer_schema=False)
    labels = labels.with_columns(event=pl.col("desk") + " " + pl.coalesce("story", "id"))
    return incident_desks() | {
        desk: pl.read_parquet(data_file(f"streams/{stream}.parquet")).join(own.select("id", "event"), on="id")
        for (desk, stream), own in labels.group_by("desk", "stream", maintain_order=True)
    }


def labelled_posts(name: str) -> pl.DataFrame:
    if name not in REAL:
        return desks()[name]
    labels, is_sample = REAL[name]
    gold = pl.read_csv(data_file(f"streams/{labels}.gold.csv"), infer_schema=False)
    posts = pl.read_parquet(data_file(f"streams/{name}.parquet")).join(gold, on="id", how="left")
    if not is_sample:
        return posts.with_columns(pl.col("event").fill_null(CHATTER))
    times = posts.drop_nulls("event")["time"]
    return posts.filter(pl.col("time").is_between(times.min() - timedelta(days=3), times.max()))


def streams() -> Iterator[Stream]:
    for name in (*REAL, *desks()):
        yield detected(name, labelled_posts(name), timedelta(days=1))
    for (name,), own in pl.read_ndjson(BURSTS, infer_schema_length=None).group_by(
        "stream", maintain_order=True
    ):
        posts = pl.read_parquet(data_file(f"streams/{name}.parquet"))
        labels = pl.concat(
            own.select(id=column, event=prefix + pl.col("story")).explode("id").drop_nulls()
            for column, prefix in (("posts", ""), ("more", ""), ("others", NOT))
        )
        posts = posts.join(labels.unique("id", keep="first"), on="id", how="left")
        until = posts.drop_nulls("event")["time"].max()
        yield detected(f"{name} bursts", posts.filter(pl.col("time") <= until), timedelta(days=1))
    overlaid = labelled_posts("overlaid")
    for seed in range(N_REMIXES):
        window = timedelta(hours=(24, 24, 6, 2)[seed % 4])
        yield detected(f"remix-{seed}", remix(overlaid, np.random.default_rng(seed)), window)
    common = common_words(overlaid)
    for seed in range(N_TWIN_STREAMS):
        yield detected(
            f"twins-{seed}",
            with_twins(overlaid, common, Random(seed)),
            timedelta(hours=(24, 24, 24, 2)[seed % 4]),
        )


def with_twins(posts: pl.DataFrame, common: set[str], chance: Random) -> pl.DataFrame:
    """A pair of twins of each disaster, a day apart."""
    posts = posts.sort("time", "id").select("id", "time", "text", "event")
    by_event = {event: own for (event,), own in posts.group_by("event")}
    parts, events = [by_event.pop(CHATTER).gather_every(2)], sorted(by_event)
    for day, event in enumerate(chance.sample(events, len(events)), 4):
        other = chance.choice([other for other in events if kind_of(other) != kind_of(event)])
        twins = twins_of(by_event[event], by_event[other], common, chance)
        if len(twins):
            begins = posts["time"][0] + timedelta(days=day, hours=2)
            twins = twins.with_columns(pl.col("time") + (begins - twins["time"].min()))
            parts += [twins, strays_of(twins, parts[0], common, chance)]
    return pl.concat(parts)


def kind_of(disaster: str) -> int:
    return next((place for place, kind in enumerate(KINDS) if re.search(kind, disaster.lower())), len(KINDS))


def remix(posts: pl.DataFrame, chance: np.random.Generator) -> pl.DataFrame:
    """Disasters of two kinds that break within two days, some of them thinned to a few posts."""
    start = posts["time"].min()
    chatter = posts.filter(pl.col("event") == CHATTER).sample(fraction=chance.uniform(0.3, 1), seed=0)
    kinds = "|".join(chance.choice(KINDS, 2, replace=False))
    parts = [chatter]
    for (event,), own in posts.sort("event", "time").group_by("event", maintain_order=True):
        if event != CHATTER and pl.Series([event]).str.to_lowercase().str.contains(kinds).item():
            begins = start + timedelta(days=4, hours=chance.uniform(0, 40))
            moved = own.with_columns(pl.col("time") + (begins - own["time"][len(own) // 20]))
            parts.append(
                moved.sample(fraction=chance.choice([0.02, 0.04, 0.1, 0.3, 1]), seed=int(chance.integers(99)))
            )
    return pl.concat(parts).filter(pl.col("time") < start + timedelta(days=11))


def detected(name: str, posts: pl.DataFrame, window: timedelta) -> Stream:
    windows = [find_in(context, detector_for(Settings()), Policy()) for context in contexts_of(posts, window)]
    return Stream(name, dict(posts.drop_nulls("event").select("id", "event").iter_rows()), windows)


def contexts_of(posts: pl.DataFrame, window: timedelta = timedelta(days=1)) -> list[WindowContext]:
    settings = Settings(window=window)
    with open_workers() as workers:
        return list(contexts(slices([conform(posts)], settings, Tally()), settings, False, workers))
