"""Knowing a post by its time and text, whatever its file, row or id."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import polars as pl

from newsburst.kernels import Bools, Ints
from newsburst.model.event import Event
from newsburst.model.posts import times_of
from newsburst.sources.ids import content_hashes

# A mark is the post's second and then seven hex digits from its text, so marks sort by time.
DIGITS = 7
SECOND = 16**DIGITS


def marks_of(posts: pl.DataFrame) -> Ints:
    if posts.is_empty():
        return np.empty(0, np.int64)
    digits = (content_hashes(posts["text"], None, None) >> 64 - 4 * DIGITS).astype(np.int64)
    marks: Ints = times_of(posts) // 10**6 * SECOND + digits
    return marks


def event_marks(events: Sequence[Event], posts: pl.DataFrame) -> list[Ints]:
    """For each event, the sorted marks of its posts."""
    if not events:
        return []
    ids = pl.Series([id for event in events for id in event.post_ids], dtype=pl.String)
    members = posts.lazy().filter(pl.col("id").is_in(ids.implode())).select("id", "time", "text").collect()
    by_id = defaultdict(list)
    for id, mark in zip(members["id"].to_list(), marks_of(members).tolist(), strict=True):
        by_id[id].append(mark)
    return [
        np.array(sorted({mark for id in event.post_ids for mark in by_id[id]}), np.int64) for event in events
    ]


def evidence_marks(event: Event) -> Ints:
    quoted = {"time": [post.time for post in event.evidence], "text": [post.text for post in event.evidence]}
    return np.unique(marks_of(pl.DataFrame(quoted)))


def among(marks: Ints, ordered: Ints) -> Bools:
    found: Bools = ordered.searchsorted(marks, side="right") > ordered.searchsorted(marks)
    return found


def overlaps(these: Sequence[Ints], those: Sequence[Ints]) -> list[tuple[int, int, int]]:
    """The places of each pair that has marks in common, and how many."""
    if not (these and those):
        return []
    left, right = (
        pl.DataFrame({name: np.arange(len(sets)).repeat(list(map(len, sets))), "mark": np.concatenate(sets)})
        for name, sets in (("this", these), ("that", those))
    )
    return left.join(right, on="mark").group_by("this", "that").len().sort("this", "that").rows()


def to_blob(marks: Ints) -> bytes:
    return marks.astype("<i8").tobytes()


def from_blob(blob: bytes) -> Ints:
    return np.frombuffer(blob, "<i8")
