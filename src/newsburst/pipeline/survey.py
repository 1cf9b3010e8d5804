"""What an input holds: when, in which languages, and how densely."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import polars as pl

from newsburst.background.rolling import Background
from newsburst.detection.context import WindowContext
from newsburst.detection.window import count_window
from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.tally import Tally
from newsburst.text.language import identify_each

LANGUAGE_SAMPLE = 1000
# The posts that make each length worth choosing. News goes by days, so a day is left only for a thin trickle.
_ENOUGH_POSTS = {"10m": 1000, "1h": 1000, "6h": 1000, "1d": 20, "1w": 0}
# The developments of one thing follow each other quickly, and stand out among fewer posts.
_ENOUGH_ON_ONE_TOPIC = dict.fromkeys(("2m", "10m", "1h", "6h"), 200) | {"1d": 20, "1w": 0}
_FEWEST_WINDOWS = 5


@dataclass(frozen=True)
class Survey:
    first: datetime
    last: datetime
    strays: int
    """Posts dated far outside the span, which is told without them."""
    languages: Counter[str]
    """Among a sample of posts: as declared, or else as identified."""
    filled: list[str]
    """The fields that at least one post has."""
    window: str
    posts_a_window: int


def survey(batches: Iterable[pl.DataFrame], tally: Tally, tz: str = "UTC") -> Survey:
    """Also counts duplicates in the tally. Keeps 16 bytes a post."""
    marks, filled = [], set()
    sample = POST_SCHEMA.to_frame().with_columns(key=pl.lit(0, pl.UInt64))
    for posts in batches:
        keyed = posts.select(*POST_SCHEMA, key=pl.struct("id", "time", "text").hash())
        marks.append(keyed.select("key", "time"))
        sample = pl.concat([sample, keyed.select(sample.columns)]).bottom_k(LANGUAGE_SAMPLE, by="key")
        filled |= {column.name for column in posts if column.count()}
    every = pl.concat(marks)
    times = every.unique("key")["time"].dt.convert_time_zone(tz).sort()
    tally.skipped["duplicate"] += len(every) - len(times)
    usual = _without_strays(times)
    guessed = identify_each(sample.filter(pl.col("lang").is_null())["text"])
    languages = Counter(filter(None, [*sample["lang"], *guessed]))
    fields = [name for name in posts.columns if name in filled]
    window = count_window(times[0], times[-1] + timedelta(seconds=1), sample.drop("key").sort("time", "id"))
    enough = (
        _ENOUGH_ON_ONE_TOPIC
        if len(WindowContext(window, Background().past(window.counts)).keywords)
        else _ENOUGH_POSTS
    )
    return Survey(usual[0], usual[-1], len(times) - len(usual), languages, fields, *_window(usual, enough))


def _without_strays(times: pl.Series) -> pl.Series:
    """Drop what a silence of over a year, and far longer than the bulk of the posts lasts, sets apart."""
    bulk = times[len(times) * 3 // 4] - times[len(times) // 4] if len(times) > 4 else timedelta()
    gaps = (times.diff() > max(timedelta(days=366), 3 * bulk)).arg_true().to_list()
    edges = np.array([0, *gaps, len(times)])
    runs = np.diff(edges)
    kept = np.flatnonzero((runs > max(1, len(times) / 100)) | (runs == runs.max()))
    return times[int(edges[kept[0]]) : int(edges[kept[-1] + 1])]


def _window(times: pl.Series, lengths: dict[str, int]) -> tuple[str, int]:
    """The shortest window in which a typical post has enough company, with other windows to compare."""
    best = None
    for window, enough in lengths.items():
        counts = np.sort(times.dt.truncate(window).rle().struct.field("len").to_numpy())
        typical = int(counts[np.searchsorted(np.cumsum(counts), counts.sum() / 2)])
        if best and len(counts) < _FEWEST_WINDOWS:
            break
        best = window, typical
        if typical >= enough:
            break
    assert best
    return best
