"""Replaying a labelled stream as `watch` does, and noting each moment at which a story could be announced."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

import polars as pl

from newsburst.live.breaking import features_of
from newsburst.model.posts import conform
from newsburst.model.settings import Settings
from newsburst.pipeline.incremental.following import follow
from newsburst.pipeline.incremental.sliding import Sliding
from newsburst.stories.step import final_id
from newsburst.stories.tracking.tracker import Tracker
from training.data import data_file
from training.tracker.streams import CHATTER, labelled_posts

BREAKING = ("breaking-charliehebdo", "breaking-germanwings-crash", "breaking-ottawashooting")
DESKS = (
    "desk-english",
    "english-march",
    "english-april",
    "english-may",
    "europe-may",
    "india-july",
    "world-16",
)
STREAMS = ("overlaid", *BREAKING, "events2012-in-chatter", *DESKS)


class Replayed(NamedTuple):
    name: str
    posts: pl.DataFrame
    moments: pl.DataFrame
    """By event and look: `at`, `story`, the `happening` of most of its posts, and `features`."""
    merges: list[tuple[int, str, str]]
    """When which story proved to be part of which."""


def posts_of(name: str) -> pl.DataFrame:
    if name not in BREAKING:
        return labelled_posts(name)
    gold = pl.read_csv(data_file(f"streams/{name}.gold.csv"), infer_schema=False)
    posts = pl.read_parquet(data_file(f"streams/{name}.parquet")).join(gold, on="id", how="left")
    return posts.with_columns(pl.col("event").fill_null(CHATTER))


def replayed(name: str) -> Replayed:
    posts, sliding, tracker = posts_of(name), Sliding(Settings(window=timedelta(minutes=30))), Tracker()
    labels, moments, merges = dict(posts.select("id", "event").iter_rows()), [], []
    for _, day in conform(posts).sort("time").group_by(pl.col("time").dt.date(), maintain_order=True):
        sliding.add(day.with_columns(batch=pl.lit(0, pl.Int64)))
        for look in sliding.advance(day["time"].to_physical()[-1]):
            if not (followed := follow(look, sliding, tracker)):
                continue
            (step, wording), context = followed, look.context
            at = int(context.window.end.timestamp() * 1e6)
            merges += [(at, gone, final_id(gone, step.merged)) for gone in step.merged]
            if events := [event for event in step.events if event.kept and event.n_sources > 1]:
                for event, own in zip(
                    events, features_of(events, tracker.tracks, context, wording), strict=True
                ):
                    [(label, count)] = Counter(map(labels.get, event.post_ids)).most_common(1)
                    happening = label if 2 * count > event.n_posts else CHATTER
                    moments.append((at, event.story_id, happening, own.tolist()))
    return Replayed(
        name, posts, pl.DataFrame(moments, ["at", "story", "happening", "features"], orient="row"), merges
    )
