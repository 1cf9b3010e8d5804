"""The table of the posts that joined a story in one step."""

import numpy as np
import polars as pl

from newsburst.detection.sparse import Rows
from newsburst.detection.window import Window
from newsburst.kernels import Floats
from newsburst.stories.tracking.tracks import Track
from newsburst.stories.tracking.waiting import Lone, table_of


def joined_posts(window: Window, gained: Rows, fits: Floats, tracks: dict[int, Track]) -> pl.DataFrame:
    order = np.argsort(gained.columns)
    rows, places = gained.columns[order], np.repeat(np.arange(len(tracks)), gained.sizes[list(tracks)])[order]
    ids = pl.Series("story_id", [track.id for track in tracks.values()], pl.String)
    more = [ids[places], pl.Series("source", window.fingerprints[rows]), pl.Series("fit", fits[order])]
    # Column by column: a whole table's gather waits for Polars' threads, which the workers keep from a core.
    chosen = pl.Series(rows, dtype=pl.UInt32)
    return pl.DataFrame([*(column[chosen] for column in window.posts), *more])


def with_late(joined: pl.DataFrame, late: dict[int, list[Lone]], tracks: dict[int, Track]) -> pl.DataFrame:
    if not late:
        return joined
    ids = pl.Series([tracks[number].id for number, own in late.items() for _ in own])
    table = table_of([one for own in late.values() for one in own]).with_columns(story_id=ids, fit=0.7)
    return pl.concat([table.sort("time", "id"), joined], how="diagonal").select(joined.columns)
