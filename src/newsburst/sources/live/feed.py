"""Polling an RSS or Atom feed."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from threading import Event

import httpx
import msgspec
import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.sources.live.http import body_of, session
from newsburst.sources.live.source import Arrival, RefusalError
from newsburst.sources.records import posts_from_feed
from newsburst.sources.tally import Tally

# An item often shows up a while after its date. Within this much, it counts from when it showed up.
LAG = timedelta(hours=3)
ITEMS_REMEMBERED = 2000


class FeedCursor(msgspec.Struct):
    validators: dict[str, str] = {}
    items: list[str] = []


class Feed:
    patience, has_past = float("inf"), True

    def __init__(self, name: str, url: str, every: timedelta) -> None:
        self.name, self.tally = name, Tally()
        self._url, self._seconds = url, every.total_seconds()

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
            logging.getLogger("newsburst").info("%s has moved; following it.", self.name)
        if response.status_code == 304:
            return Arrival()
        posts = self._unseen(body, place)
        validators = {"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}
        place.validators = {
            asked: value
            for asked, given in validators.items()
            if (value := response.headers.get(given)) and value.isascii()
        }
        return Arrival(posts, cursor=msgspec.json.encode(place).decode(), ordered=True)

    def _unseen(self, body: bytes, place: FeedCursor) -> pl.DataFrame:
        now = datetime.now(UTC)
        try:
            posts = posts_from_feed(body, Tally(), now)
        except NewsburstError:
            raise RefusalError("the answer is no RSS or Atom feed; check the address") from None
        # The id of an item that has neither guid nor link depends on its time, which may be this poll's.
        marks = [_mark(link, text) for link, text in posts.select("link", "text").iter_rows()]
        ids = [_mark(id) for id in posts["id"]]
        known = set(place.items)
        posts = posts.filter(
            pl.Series([known.isdisjoint(pair) for pair in zip(marks, ids, strict=True)], dtype=pl.Boolean)
        )
        if known:
            is_new = (pl.col("time") - now).abs() <= LAG
            posts = posts.with_columns(time=pl.when(is_new).then(now).otherwise("time"))
        place.items = list(dict.fromkeys([*ids, *marks, *place.items]))[: 2 * max(ITEMS_REMEMBERED, len(ids))]
        return posts.sort("time", "id")


def _mark(*parts: str | None) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()
