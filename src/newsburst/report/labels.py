"""The event and the story of each post."""

from collections.abc import Collection, Sequence

import polars as pl

from newsburst.model.event import Event
from newsburst.model.posts import POST_SCHEMA

LABELS = ("event_id", "story_id")
# Rows may share an id, as an edited post does with its first version.
IDENTITY = ["id", "time", "text"]
_TEXT, _TIME = pl.String(), POST_SCHEMA["time"]
_CLAIMS = {"id": pl.List(_TEXT), "event_id": _TEXT, "owner": _TEXT, "start": _TIME, "end": _TIME}


def labels_of(posts: pl.DataFrame, joined: pl.DataFrame, events: Sequence[Event]) -> pl.DataFrame:
    """A row of LABELS for each post. `joined` are the posts that a story has.

    A post goes to the first event of its story that holds it. A rejected candidate gets the posts that are
    left, and stands in for the story of those without one.
    """
    owners = joined.select(*IDENTITY, "story_id").unique(IDENTITY, keep="first")
    rows = (
        posts.select(IDENTITY).join(owners, on=IDENTITY, how="left", maintain_order="left").with_row_index()
    )
    claims = pl.DataFrame(
        [(e.post_ids, e.id, e.story_id if e.kept else None, e.window_start, e.window_end) for e in events],
        _CLAIMS,
        orient="row",
    )
    is_rejected = pl.col("owner").is_null()
    held = (
        claims.sort(is_rejected, maintain_order=True)
        .explode("id")
        .join(rows.drop("text"), on="id", maintain_order="left")
        .filter(pl.col("time").is_between("start", "end", "left"))
        .filter(is_rejected | (pl.col("owner") == pl.col("story_id")))
        .unique("index", keep="first")
    )
    rows = rows.join(held.select("index", "event_id"), on="index", how="left", maintain_order="left")
    return rows.select("event_id", pl.coalesce("story_id", "event_id"))


def beside_labels(name: str, names: Collection[str]) -> str:
    """What a column of the input is called once the LABELS stand beside it."""
    free = name
    while free in LABELS or (free != name and free in names):
        free = f"input_{free}"
    return free
