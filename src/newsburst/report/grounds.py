"""The posts that a frame's figures, place, date and cause rest on."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from newsburst.model.event import Evidence
from newsburst.model.frame import Frame

PostsById = Callable[[list[str]], pl.DataFrame]
"""Gives those of a story's posts that it has, in time order."""
MOST_FOR_A_FACT = 3


class Grounds(NamedTuple):
    posts: dict[str, Evidence]
    by_label: dict[str, list[str]]
    """For PLACE, TIME, REASON and each toll that is only a word, the ids of the first posts to say it."""


def grounds_of(frame: Frame | None, fetch: PostsById) -> Grounds:
    if frame is None:
        return Grounds({}, {})
    saying = defaultdict[str | tuple[str, int], set[str | None]](set)
    for span in frame.spans:
        if span.label in ("PLACE", "TIME", "REASON"):
            saying[span.label].add(span.post_id)
        for kind, word in frame.casualties.vague.items():
            if span.label == "CASUALTIES" and word in span.text:
                saying[kind].add(span.post_id)
    for report in frame.casualties.reports:
        saying[report.kind, report.count].add(report.post_id)
    wanted = sorted({id for ids in saying.values() for id in ids if id})
    rows = fetch(wanted).drop_nulls("text").select(Evidence.__struct_fields__).iter_rows()
    posts = {row[0]: Evidence(*row) for row in rows}
    first = {fact: [id for id in posts if id in ids][:MOST_FOR_A_FACT] for fact, ids in saying.items()}
    return Grounds(
        {id: posts[id] for ids in first.values() for id in ids},
        {fact: ids for fact, ids in first.items() if isinstance(fact, str)},
    )
