"""Cutting a stream of posts into windows."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from newsburst.model.posts import EPOCH, microseconds, moment, times_of
from newsburst.model.settings import Settings
from newsburst.model.windows import window_around
from newsburst.pipeline.ordering import in_time_order
from newsburst.sources.tally import Tally
from newsburst.text.language import identify_each


class Slice(NamedTuple):
    start: datetime
    end: datetime
    posts: pl.DataFrame


def slices(batches: Iterable[pl.DataFrame], settings: Settings, tally: Tally) -> Iterator[Slice]:
    """The windows that hold a post, in time order. The one in which `since` falls comes in two parts."""
    zone = ZoneInfo(settings.tz)
    since = microseconds(settings.since) if settings.since else 0
    parts: list[pl.DataFrame] = []
    start = end = EPOCH
    limit = np.iinfo(np.int64).min
    for batch in in_time_order(wanted_posts(batch, settings, tally) for batch in batches):
        posts = batch.filter(
            pl.any_horizontal(pl.col("time", "id", "text").ne_missing(pl.col("time", "id", "text").shift()))
        )
        if len(posts) < len(batch):
            tally.skipped["duplicate"] += len(batch) - len(posts)
        times, done = times_of(posts), 0
        while done < len(posts):
            if times[done] >= limit:
                if parts:
                    yield Slice(start, end, _joined(parts))
                start, end = window_around(moment(times[done]), settings.window, zone)
                limit, parts = microseconds(end), []
                limit = min(limit, since) if settings.since and times[done] < since else limit
            upto = int(np.searchsorted(times, limit))
            parts.append(posts.slice(done, upto - done))
            done = upto
    if parts:
        yield Slice(start, end, _joined(parts))


def _joined(parts: list[pl.DataFrame]) -> pl.DataFrame:
    return parts[0] if len(parts) == 1 else pl.concat(parts, how="diagonal_relaxed", rechunk=True)


def wanted_posts(posts: pl.DataFrame, settings: Settings, tally: Tally) -> pl.DataFrame:
    if settings.until:
        posts = posts.filter(pl.col("time") < settings.until.astimezone(UTC))
    if settings.only_lang:
        langs = (
            posts["lang"].clone() if not settings.lang else pl.repeat(settings.lang, len(posts), eager=True)
        )
        unknown = langs.is_null().arg_true()
        langs = langs.scatter(
            unknown, pl.Series(identify_each(posts["text"].gather(unknown)), dtype=pl.String)
        )
        wanted = posts.filter(langs.is_in(settings.only_lang))
        if len(wanted) < len(posts):
            tally.skipped["other language"] += len(posts) - len(wanted)
        return wanted
    return posts
