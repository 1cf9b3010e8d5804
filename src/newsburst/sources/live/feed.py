"""Polling an RSS, Atom or JSON feed."""

import codecs
import logging
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from threading import Event

import httpx
import msgspec
import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.sources.formats.feed import feed_items
from newsburst.sources.formats.items import Item
from newsburst.sources.formats.json_feed import json_feed_items
from newsburst.sources.job import NotPostsError, ReadJob
from newsburst.sources.live.feed_cursor import FeedCursor
from newsburst.sources.live.http import body_of, session
from newsburst.sources.live.source import Arrival, RefusalError
from newsburst.sources.options import ReadOptions
from newsburst.sources.records import row_posts
from newsburst.sources.tally import Tally, counted

# An item often shows up a while after its date. Within this much, it counts from when it showed up.
LAG = timedelta(hours=3)
_VALIDATORS = {"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
# What the web means by these names.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "ascii": "cp1252"}

log = logging.getLogger("newsburst")


class Feed:
    patience, has_past, head_start = float("inf"), True, 3.0

    def __init__(self, name: str, url: str, every: timedelta, options: ReadOptions) -> None:
        self.name, self.tally = name, Tally()
        self._url, self._seconds = url, every.total_seconds()
        self._job = ReadJob(options, self.tally, need_time=False)
        self._has_undated = False

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        place = msgspec.json.decode(cursor, type=FeedCursor) if cursor else FeedCursor()
        with session() as client:
            while not stop.is_set():
                yield self._poll(client, place)
                stop.wait(self._seconds)

    def _poll(self, client: httpx.Client, place: FeedCursor) -> Arrival:
        with client.stream("GET", self._url, headers=place.validators) as response:
            if response.status_code == 410:
                raise NewsburstError("the feed is gone for good (HTTP 410); remove it")
            body = body_of(response)
        if response.history and all(step.status_code in (301, 308) for step in response.history):
            self._url = str(response.url)
            log.info("%s has moved; following it.", self.name)
        if response.status_code == 304:
            return Arrival(stall=place.stall())
        is_first = not place.items
        try:
            new, revised = place.unseen(self._items(response, body))
            posts, edits = self._posts(new, is_first), self._posts(revised, is_first)
        except (NotPostsError, LookupError, UnicodeError):
            raise RefusalError("the answer is no RSS, Atom or JSON feed; check the address") from None
        except NewsburstError as error:
            raise RefusalError(str(error).removesuffix(".")) from None
        place.learn_pace(pl.concat([posts, edits])["time"], is_first)
        place.validators = {
            asked: value
            for asked, given in _VALIDATORS.items()
            if (value := response.headers.get(given)) and value.isascii()
        }
        cursor = msgspec.json.encode(place).decode()
        return Arrival(posts, cursor=cursor, ordered=True, edits=edits, stall=place.stall())

    def _items(self, response: httpx.Response, body: bytes) -> list[Item]:
        # Without its password and query, which a relative link would take along.
        address = str(response.url.copy_with(userinfo=b"", query=None))
        text = body.decode(_encoding(response, body), "replace").removeprefix("\ufeff")
        is_json = text.lstrip().startswith("{")
        return list(json_feed_items(text, self.tally, address) if is_json else feed_items(text, address))

    def _posts(self, items: list[Item], is_first: bool) -> pl.DataFrame:
        posts, now = row_posts(items, self._job), datetime.now(UTC)
        if (undated := posts["time"].null_count()) and not self._has_undated:
            self._has_undated = True
            said = f"{self.name} has {counted(undated, 'item')} without a readable date"
            log.warning("%s. Each counts from when it is first seen.", said)
        time, id = pl.col("time").fill_null(now), pl.col("id")
        return posts.with_columns(
            time=time if is_first else pl.when((time - now).abs() <= LAG).then(now).otherwise(time),
            # An id that is no URI may be another feed's too, and a revision would replace both items.
            id=pl.when(id.str.contains(":")).then(id).otherwise(f"{self.name}#" + id),
        ).sort("time", "id")


def _encoding(response: httpx.Response, body: bytes) -> str:
    """RFC 7303: a byte order mark outranks the header's charset, and that the declaration."""
    if body.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-8" if body.startswith(codecs.BOM_UTF8) else "utf-16"
    if declared := _DECLARED.match(body):
        response.default_encoding = declared[1].decode()
    name = codecs.lookup(response.encoding or "utf-8").name
    return _SUPERSETS.get(name, name)
