"""Cutting a stream of posts into windows."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from newsburst.model.posts import EPOCH, MICROSECOND
from newsburst.model.settings import Settings
from newsburst.pipeline.ordering import in_time_order
from newsburst.sources.tally import Tally
from newsburst.text.language import identify_each

MONDAY = datetime(1970, 1, 5)  # noqa: DTZ001 - a time on any wall clock


class Slice(NamedTuple):
    start: datetime
    end: datetime
    posts: pl.DataFrame


def window_around(time: datetime, length: timedelta, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """The window that holds a time. Windows follow the wall clock, so a day may have 23 or 25 hours."""
    time = time.astimezone(UTC)
    wall = time.astimezone(zone).replace(tzinfo=None)
    past_start = (wall - MONDAY) % length
    if length <= timedelta(hours=1):  # These repeat with the hour that the clock repeats.
        edges = [time - past_start, time - past_start + length]
    else:
        edges = [
            (wall - past_start + step * length).replace(tzinfo=zone).astimezone(UTC) for step in range(-1, 3)
        ]
    start, end = max(edge for edge in edges if edge <= time), min(edge for edge in edges if edge > time)
    return start.astimezone(zone), end.astimezone(zone)


def slices(batches: Iterable[pl.DataFrame], settings: Settings, tally: Tally) -> Iterator[Slice]:
    """The windows that hold a post, in time order. The one in which `since` falls comes in two parts."""
    zone = ZoneInfo(settings.tz)
    since = _microseconds(settings.since) if settings.since else 0
    parts: list[pl.DataFrame] = []
    start = end = EPOCH
    limit = np.iinfo(np.int64).min
    for batch in in_time_order(wanted_posts(batch, settings, tally) for batch in batches):
        posts = batch.filter(
            pl.any_horizontal(pl.col("time", "id", "text").ne_missing(pl.col("time", "id", "text").shift()))
        )
        if len(posts) < len(batch):
            tally.skipped["duplicate"] += len(batch) - len(posts)
        times, done = posts["time"].to_physical().to_numpy(), 0
        while done < len(posts):
            if times[done] >= limit:
                if parts:
                    yield Slice(start, end, _joined(parts))
                start, end = window_around(EPOCH + int(times[done]) * MICROSECOND, settings.window, zone)
                limit, parts = _microseconds(end), []
                limit = min(limit, since) if settings.since and times[done] < since else limit
            upto = int(np.searchsorted(times, limit))
            parts.append(posts.slice(done, upto - done))
            done = upto
    if parts:
        yield Slice(start, end, _joined(parts))


def _joined(parts: list[pl.DataFrame]) -> pl.DataFrame:
    return parts[0] if len(parts) == 1 else pl.concat(parts, how="diagonal_relaxed", rechunk=True)


def _microseconds(time: datetime) -> int:
    return (time - EPOCH) // MICROSECOND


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
