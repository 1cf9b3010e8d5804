"""A Mastodon server's public or hashtag timeline: streamed with a token, and polled without."""

from collections.abc import Iterator
from threading import Event
from typing import Any

import httpx
import msgspec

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


class Mastodon:
    has_past, head_start = True, float("inf")

    def __init__(
        self, name: str, server: str, tag: str | None, token: str | None, include_private: bool = False
    ) -> None:
        self._options = ReadOptions(include_private=include_private)
        self.name, self.tally = name, Tally()
        self.patience = float("inf") if tag else 600.0
        self._server, self._tag, self._token = httpx.URL(server), tag, token

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        with session(self._token) as client:
            configuration = self._configuration(client)
            if self._token:
                yield from self._stream(client, configuration, cursor, stop)
                return
            access = _at(configuration, "timelines_access", "hashtag_feeds" if self._tag else "live_feeds")
            # Such a server may answer with an empty list for ever.
            if isinstance(access, dict) and "public" not in access.values():
                raise RefusalError("the server shows this timeline only to its users; set MASTODON_TOKEN")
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

    def _pages(self, client: httpx.Client, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        """All that is newer than the cursor. `since_id` would give only the newest page."""
        url = self._server.join(f"/api/v1/timelines/{f'tag/{self._tag}' if self._tag else 'public'}")
        short_pages = 0
        while not stop.is_set():
            query = {"limit": str(PAGE)} | ({"min_id": cursor} if cursor else {})
            with client.stream("GET", url, params=query) as response:
                raws = [bytes(raw) for raw in _json(body_of(response), list[msgspec.Raw])]
            arrival = self._arrival(raws[::-1])
            newer = httpx.URL(response.links.get("prev", {}).get("url", "")).params.get("min_id")
            newer = newer or arrival.cursor or cursor
            yield Arrival(arrival.posts, cursor=newer, backlog=newer != cursor and len(raws) >= PAGE)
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
            yield from self._pages(client, cursor, stop)
            for events in _events(response.iter_bytes()):
                if stop.is_set():
                    return
                yield self._changes(events)
        raise OutageError("the connection was closed")

    def _changes(self, events: list[tuple[bytes, bytes]]) -> Arrival:
        arrival = self._arrival([data for kind, data in events if kind == b"update"])
        # An edit takes back the words that were quoted.
        edited = decode_all([data for kind, data in events if kind == b"status.update"], Status, self.tally)
        ids = [data.decode(errors="replace").strip('"') for kind, data in events if kind == b"delete"]
        deleted = Deleted(frozenset(map(self._post_id, [*ids, *(status.id for status in edited)])))
        return Arrival(arrival.posts, deleted, arrival.cursor)

    def _arrival(self, raws: list[bytes]) -> Arrival:
        statuses = [status for status in decode_all(raws, Status, self.tally) if status.id is not None]
        job = ReadJob(self._options, self.tally)
        rows = [
            msgspec.structs.replace(row, id=self._post_id(status.id))
            for status in statuses
            for row in admitted(PLATFORM.rows(status), job)
        ]
        if not statuses:
            return Arrival()
        return Arrival(row_posts(rows, job), cursor=str(statuses[-1].id))

    def _post_id(self, status_id: object) -> str:
        """A deletion names a status only by the id that it has on this server."""
        return f"{self._server.netloc.decode()}/{status_id}"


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
