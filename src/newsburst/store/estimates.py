"""A story's posts as far as its events tell of them."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import polars as pl

from newsburst.model.event import Event
from newsburst.model.posts import microseconds
from newsburst.store.stories import story_key
from newsburst.stories.telling.posts import STORY_POSTS, story_posts, voices
from newsburst.stories.telling.reach import equal_parts

KNOWN = pl.Schema({name: STORY_POSTS[name] for name in ("story_id", "id", "time", "text", "author", "link")})
_LISTS = {"id": pl.List(pl.String), "time": pl.List(pl.Int64), "source": pl.List(pl.UInt64)}


def estimated_posts(events: Sequence[Event], known: pl.DataFrame | None = None) -> pl.DataFrame:
    """As STORY_POSTS, in time order. Only the evidence and the `known` posts have a text and an exact time.

    The rest lie on their event's timeline, and make as many sources as it had.
    """
    listed = pl.DataFrame(
        [(e.post_ids, _times(e), _sources(e), story_key(e), e.lang) for e in events],
        _LISTS | {"story_id": pl.String(), "lang": pl.String()},
        orient="row",
    )
    listed = listed.explode(*_LISTS).drop_nulls("id").cast({"time": KNOWN["time"]})
    quoted = pl.DataFrame(
        [
            (story_key(event), post.id, microseconds(post.time), post.text, post.author, post.link)
            for event in events
            for post in event.evidence
        ],
        KNOWN | {"time": pl.Int64()},
        orient="row",
    ).cast(KNOWN)
    key = ["story_id", "id"]
    known = quoted if known is None else pl.concat([quoted, known])
    posts = known.unique(key, keep="first").join(
        listed.unique(key, keep="first"), on=key, how="full", coalesce=True, suffix="_guess"
    )
    if posts.is_empty():
        return STORY_POSTS.to_frame()
    posts = posts.with_columns(
        time=pl.coalesce("time", "time_guess"),
        source=pl.coalesce("source", voices(posts["text"]).cast(pl.UInt64)),
        fit=1.0,
    )
    told = story_posts(posts.with_columns(pl.col("text").fill_null(pl.col("id"))))
    return told.with_columns(posts["text"]).sort("time", "id")


def _times(event: Event) -> list[int]:
    """Post ids are in time order."""
    starts = equal_parts(event.window_start, event.window_end, max(len(event.timeline), 1))
    parts = np.cumsum(event.timeline[:-1]).searchsorted(np.arange(len(event.post_ids)), "right")
    times: list[int] = np.maximum(starts[parts], microseconds(event.first_seen)).tolist()
    return times


def _sources(event: Event) -> list[int]:
    numbers = np.arange(len(event.post_ids), dtype=np.uint64) % np.uint64(max(event.n_sources, 1))
    sources: list[int] = (numbers + np.uint64(crc32(event.id.encode()) << 32)).tolist()
    return sources
