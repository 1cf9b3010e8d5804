"""An edit takes the place of its post."""

from collections.abc import Sequence

import polars as pl

from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.live.source import Deleted


def replacements(edits: pl.DataFrame, held: Sequence[pl.DataFrame], now: int) -> tuple[Deleted, pl.DataFrame]:
    """The posts to take out of those that are `held`, and the ones to put in.

    An edit that leaves the text as it was does nothing, and one of an unknown post is a post like any other.
    """
    edits = edits.unique("id", keep="last", maintain_order=True)
    is_edited = pl.col("id").is_in(edits["id"].implode())
    versions = pl.concat(posts.select("id", "text").filter(is_edited) for posts in held)
    outdated = versions.join(edits, on=["id", "text"], how="anti")["id"]
    replaces, is_held = (pl.col("id").is_in(ids.implode()) for ids in (outdated, versions["id"]))
    # Under its first date, the new version would be late.
    time = pl.col("time").to_physical()
    time = pl.when(replaces).then(time.clip(lower_bound=now + 1)).otherwise(time).cast(POST_SCHEMA["time"])
    return Deleted(frozenset(outdated)), edits.filter(replaces | ~is_held).with_columns(time=time)
