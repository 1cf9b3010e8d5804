"""A Mastodon server's public or hashtag timeline: streamed with a token, and polled without."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from threading import Event
from typing import Any

import httpx
import msgspec
import polars as pl

from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.job import ReadJob
from newsburst.sources.limits import MIB
from newsburst.sources.live.http import body_of, check, session
from newsburst.sources.live.source import Arrival, Deleted, OutageError, RefusalError, seconds_until
from newsburst.sources.options import ReadOptions
from newsburst.sources.platforms.mastodon import PLATFORM, Status
from newsburst.sources.platforms.platform import decode_all
from newsburst.sources.records import admitted, row_posts
from newsburst.sources.tally import Tally

PAGE = 40
POLL_SECONDS = 10.0
# The server sends a heartbeat every 15 s.
SILENCE_SECONDS = 60
_FOR_USERS = "the server shows this timeline only to its users; set MASTODON_TOKEN to a user's token"

log = logging.getLogger("newsburst")


class Mastodon:
    has_past, head_start = True, float("inf")

    def __init__(
        self, name: str, server: str, tag: str | None, token: str | None, include_private: bool = False
    ) -> None:
        self._options = ReadOptions(include_private=include_private)
        self.name, self.tally = name, Tally()
        self.patience = float("inf") if tag else 600.0
        self._server, self._tag, self._token = httpx.URL(server), tag, token
        self._part: dict[str, str] = {}

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        with session(self._token) as client:
            configuration = self._configuration(client)
            self._choose_part(configuration)
            if self._token:
                yield from self._stream(client, configuration, cursor, stop)
                return
            while not stop.is_set():
                for arrival in self._pages(client, cursor, stop):
                    cursor = arrival.cursor or cursor
                    yield arrival
                stop.wait(POLL_SECONDS)

    def _configuration(self, client: httpx.Client) -> Any:
        with client.stream("GET", self._server.join("/api/v2/instance")) as response:
            if response.status_code in (401, 404):  # A closed server, or one older than 4.0.
                return None
            return _at(_json(body_of(response), Any), "configuration")

    def _choose_part(self, configuration: Any) -> None:
        """Asked for a closed part too, a server refuses the whole, or stays silent for ever."""
        timeline = _at(configuration, "timelines_access", "hashtag_feeds" if self._tag else "live_feeds")
        access = {part: _at(timeline, part) or "public" for part in ("local", "remote")}
        if all(level == "disabled" for level in access.values()):
            raise RefusalError("the server has switched this timeline off; choose another server")
        allowed = ("public", "authenticated") if self._token else ("public",)
        if not (parts := [part for part, level in access.items() if level in allowed]):
            raise RefusalError(_FOR_USERS)
        if len(parts) == 1 and not self._part:
            log.warning("%s shows only its %s posts.", self.name, parts[0])
        self._part = {parts[0]: "true"} if len(parts) == 1 else {}

    def _pages(self, client: httpx.Client, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        """All that is newer than the cursor. `since_id` would give only the newest page."""
        url = self._server.join(f"/api/v1/timelines/{f'tag/{self._tag}' if self._tag else 'public'}")
        short_pages = 0
        while not stop.is_set():
            query = {"limit": str(PAGE)} | self._part | ({"min_id": cursor} if cursor else {})
            with client.stream("GET", url, params=query) as response:
                if response.status_code == 422:
                    raise RefusalError(_FOR_USERS)
                raws = [bytes(raw) for raw in _json(body_of(response), list[msgspec.Raw])]
            statuses = self._statuses(raws[::-1])
            newer = httpx.URL(response.links.get("prev", {}).get("url", "")).params.get("min_id")
            newer = _newest(cursor, newer, *(status.id for status in statuses))
            yield Arrival(self._posts(statuses), cursor=newer, backlog=newer != cursor and len(raws) >= PAGE)
            if response.headers.get("X-RateLimit-Remaining") == "0":
                yield Arrival()
                stop.wait(seconds_until(response.headers.get("X-RateLimit-Reset")))
            # One short page need not be the last: the server may have filtered statuses out of it.
            short_pages = short_pages + 1 if len(raws) < PAGE else 0
            if newer == cursor or short_pages == 2:
                return
            cursor = newer

    def _stream(
        self, client: httpx.Client, configuration: Any, cursor: str | None, stop: Event
    ) -> Iterator[Arrival]:
        host = httpx.URL(str(_at(configuration, "urls", "streaming") or self._server))
        # The token goes along, so a server that was asked in private is not left for one in the clear.
        is_plain = host.scheme in ("ws", "http") and self._server.scheme == "http"
        url = host.copy_with(scheme="http" if is_plain else "https").join(
            f"/api/v1/streaming/{'hashtag' if self._tag else 'public'}"
        )
        query = {"tag": self._tag} if self._tag else None
        with client.stream("GET", url, params=query, timeout=SILENCE_SECONDS) as response:
            check(response)
            # The stream has no replay. With it already open, nothing falls between it and the last page.
            for arrival in self._pages(client, cursor, stop):
                cursor = arrival.cursor or cursor
                yield arrival
            for events in _events(response.iter_bytes()):
                if stop.is_set():
                    return
                arrival = self._changes(events)
                # A post that the server discovers late comes with an old id.
                cursor = _newest(cursor, arrival.cursor)
                yield replace(arrival, cursor=cursor)
        raise OutageError("the connection was closed")

    def _changes(self, events: list[tuple[bytes, bytes]]) -> Arrival:
        new, edited = (
            self._statuses([data for kind, data in events if kind == wanted])
            for wanted in (b"update", b"status.update")
        )
        ids = [data.decode(errors="replace").strip('"') for kind, data in events if kind == b"delete"]
        deleted = Deleted(frozenset(map(self._post_id, ids)))
        arrival = Arrival(self._posts(new), deleted, _newest(*(status.id for status in new)))
        return arrival.with_edits((self._post_id(status.id) for status in edited), self._posts(edited))

    def _statuses(self, raws: list[bytes]) -> list[Status]:
        return [status for status in decode_all(raws, Status, self.tally) if status.id is not None]

    def _posts(self, statuses: list[Status]) -> pl.DataFrame:
        job = ReadJob(self._options, self.tally)
        rows = [
            msgspec.structs.replace(row, id=self._post_id(status.id))
            for status in statuses
            for row in admitted(PLATFORM.rows(status), job)
        ]
        return row_posts(rows, job) if rows else POST_SCHEMA.to_frame()

    def _post_id(self, status_id: object) -> str:
        """A deletion names a status only by the id that it has on this server."""
        return f"{self._server.netloc.decode()}/{status_id}"


def _newest(*ids: str | int | None) -> str | None:
    """Mastodon's guidelines order ids by their length, and then as text."""
    return max((str(id) for id in ids if id is not None), key=lambda id: (len(id), id), default=None)


def _events(pieces: Iterator[bytes]) -> Iterator[list[tuple[bytes, bytes]]]:
    """The server-sent events that each piece completes. A heartbeat completes none."""
    rest, kind, data = b"", b"", list[bytes]()
    for piece in pieces:
        *lines, rest = (rest + piece).split(b"\n")
        if len(rest) + sum(map(len, data)) > 16 * MIB:
            raise OutageError("an event is longer than the limit of 16 MiB")
        events = []
        for line in lines:
            field, _, value = line.removesuffix(b"\r").partition(b":")
            if field == b"event":
                kind = value.strip()
            elif field == b"data":
                data.append(value.strip())
            elif not line.strip():
                events.append((kind, b"\n".join(data)))
                kind, data = b"", []
        yield events


def _json(body: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError):
        raise RefusalError("the answer is not Mastodon's; check the address") from None


def _at(document: Any, *keys: str) -> Any:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document
