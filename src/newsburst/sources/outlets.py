"""Who published a news item, where no column says so: its link's host, or its file."""

import logging
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import PurePath

import polars as pl

from newsburst.sources.shelf import Shelf

# These carry other people's posts, so none is a source.
_PLATFORMS = (
    "twitter|facebook|instagram|youtube|tiktok|reddit|telegram|bluesky|bsky|mastodon|threads|linkedin|tumblr|"
    "pinterest|weibo|vk|whatsapp|discord|twitch"
)
PLATFORM = (
    rf"(?i)^(?:(?:[a-z0-9]+\.)*(?:{_PLATFORMS})(?:\.[a-z]+|\s.*)?|x|x\.com|t\.(?:me|co)|youtu\.be|(?:[a-z]\.)?redd\.it|"
    r"bit\.ly|self\..+|web|tweetdeck|.* for (?:i(?:phone|pad|os)|android)|<a .*)$"
)
HOST = r"(?i)^https?://(?:www\d?\.|m\.|amp\.)?([^/:?#\s]+)"
_SUFFIXES = re.compile(r"(?:\.(?:[ct]sv|txt|(?:nd)?jsonl?|parquet|xlsx?|ods|gz|bz2|xz|zst))+$", re.IGNORECASE)
# Dates, and what tools call the pieces of one collection.
_SERIAL = re.compile(
    r"(?<![a-z])(?:part|chunk|batch|shard|page|split|file|export|output|data|posts|tweets|train|test)(?![a-z])"
    r"[\W_]*\d*(?:-[\da-f-]{20,}.*|-of-\d+)?|\d{4}[\d_.:T-]*|^[\d\W_]+$",
    re.IGNORECASE,
)


def outlet_of(path: PurePath) -> str | None:
    """From a path inside a folder: bbc.csv, bbc-2024-03.csv and bbc/2024-03.csv all give bbc."""
    names = (_SERIAL.sub("", _SUFFIXES.sub("", part)).strip("-_. ") for part in reversed(path.parts))
    return next(filter(None, names), None)


class AuthorlessPosts:
    """Posts without an author, from the files of a folder."""

    def __init__(self) -> None:
        self._posts: Shelf[str] = Shelf()
        self._spans: dict[str, list[datetime]] = {}
        self._count = self._talk = 0

    def hold(self, outlet: str, posts: pl.DataFrame) -> None:
        self._posts.put(outlet, posts)
        ends = posts.select(first=pl.col("time").min(), last=pl.col("time").max()).row(0)
        self._spans.setdefault(outlet, []).extend(ends)
        self._count += len(posts)
        self._talk += int(posts["text"].str.contains(r"^(?:RT )?@").sum())

    def with_outlets(self) -> Iterator[pl.DataFrame]:
        by_outlet = self._is_by_outlet()
        if by_outlet:
            logging.getLogger("newsburst").info("No column names a source, so each file counts as an outlet.")
        for outlet, posts in self._posts:
            yield posts.with_columns(author=pl.lit(outlet)) if by_outlet else posts

    def _is_by_outlet(self) -> bool:
        """Files that follow one another in time are periods, and those full of replies hold many voices."""
        if len(self._spans) < 2 or self._talk > self._count / 4:
            return False
        spans = self._spans.values()
        covered = sum((max(times) - min(times) for times in spans), timedelta())
        whole = max(map(max, spans)) - min(map(min, spans))
        return not whole / 2 < covered < whole * 1.5
