"""How far a story has spread, and when."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import compress
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from newsburst.kernels import Ints
from newsburst.model.posts import microseconds, moment, times_of
from newsburst.model.story import Bar
from newsburst.model.windows import window_around

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
MOST_BARS, MOST_CREDITS = 200, 30
N_TEXTS = pl.col("source").n_unique().alias("n_texts")
# Copies are one source, and so are one author's posts.
N_SOURCES = pl.min_horizontal(pl.col("voice").n_unique(), N_TEXTS).alias("n_sources")


class Reach(NamedTuple):
    """What is counted over all of a story's posts. The store keeps it up as they come."""

    n_posts: int
    n_sources: int
    n_texts: int
    stated: dict[str | None, int]
    """Posts by the language that they came with."""
    first_seen: datetime
    last_seen: datetime
    volume: list[Bar]

    @classmethod
    def of(cls, posts: pl.DataFrame, window: timedelta, zone: ZoneInfo) -> Self:
        times = times_of(posts)
        first, last = moment(times[0], zone), moment(times[-1], zone)
        edges = bar_edges(first, last, window)
        counts = np.diff(times.searchsorted(list(map(microseconds, edges))))
        stated = Counter(posts["lang"].to_list())
        n_texts = _n_distinct(posts["source"])
        return cls(len(posts), count_sources(posts), n_texts, stated, first, last, bars(edges, counts))


def count_sources(posts: pl.DataFrame) -> int:
    return min(_n_distinct(posts["voice"]), _n_distinct(posts["source"]))


def _n_distinct(column: pl.Series) -> int:
    """Most stories are so small that a set is quicker than a query."""
    return len(set(column.to_list()))


def credits_of(posts: pl.DataFrame) -> dict[str, list[str]]:
    """A story's `outlets` and `links`, from its posts in time order. They must fit a spreadsheet's cell."""
    authors, links, firsts = posts["author"].to_list(), posts["link"].to_list(), dict[str | None, str]()
    for author, link in compress(zip(authors, links, strict=True), links):
        firsts.setdefault(author, link)
    return {
        name: list(dict.fromkeys(filter(None, values)))[:MOST_CREDITS]
        for name, values in (("outlets", authors), ("links", [*firsts.values(), *links]))
    }


def bar_edges(first: datetime, last: datetime, window: timedelta) -> list[datetime]:
    """Those of the windows from `first` to `last`; of the hours or days where windows would be too many."""
    life = timedelta(seconds=last.timestamp() - first.timestamp())
    length = next((each for each in (window, HOUR) if life < MOST_BARS * each), DAY)
    length, zone = max(length, window), ZoneInfo(str(first.tzinfo))
    edges = list(window_around(first, length, zone))
    while edges[-1].timestamp() <= last.timestamp():
        edges.append(window_around(edges[-1], length, zone)[1])
    return edges


def bars(edges: list[datetime], counts: Ints) -> list[Bar]:
    return list(map(Bar, edges, edges[1:], counts.tolist()))


def spread(times: Ints, start: datetime, end: datetime, parts: int) -> list[int]:
    """How many of the ordered `times` lie in each equal part of a period."""
    counts: list[int] = np.diff(times.searchsorted(equal_parts(start, end, parts))).tolist()
    return counts


def equal_parts(start: datetime, end: datetime, parts: int) -> Ints:
    """Their edges, in microseconds."""
    first, last = microseconds(start), microseconds(end)
    return np.array([first + (last - first) * part // parts for part in range(parts + 1)])
