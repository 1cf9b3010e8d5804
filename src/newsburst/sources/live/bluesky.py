"""Bluesky's Jetstream, over a WebSocket."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from threading import Event
from urllib.parse import parse_qsl, urlencode, urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from newsburst.sources.limits import MIB
from newsburst.sources.live.frames import decode, frames_in
from newsburst.sources.live.http import USER_AGENT, cause_of
from newsburst.sources.live.source import Arrival, OutageError, http_error
from newsburst.sources.platforms.bluesky import COLLECTION
from newsburst.sources.tally import Tally

V2_PATH = "/xrpc/network.bsky.jetstream.subscribeEvents"
PUBLIC_SERVERS = (
    f"wss://jetstream.us-east.bsky.network{V2_PATH}",
    f"wss://jetstream.us-west.bsky.network{V2_PATH}",
    "wss://jetstream1.us-east.bsky.network/subscribe",
    "wss://jetstream1.us-west.bsky.network/subscribe",
)
# Servers see a post at slightly different times, so a cursor is a time, and is rewound.
REWIND_SECONDS = 5
BATCH_SECONDS, BATCH_FRAMES = 0.5, 5000
BEHIND_SECONDS, GAP_MINUTES = 60, 5

log = logging.getLogger("newsburst")


class Bluesky:
    patience, has_past, head_start = 60.0, True, float("inf")

    def __init__(self, name: str, servers: Sequence[str], past: timedelta) -> None:
        """Without a cursor, it asks for the last `past` of the stream. Each outage moves on a server."""
        self.name, self.tally = name, Tally()
        self._servers, self._past, self._attempts = servers, past, 0
        self._cursor_refused = False

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        start = int(cursor) / 1e6 - REWIND_SECONDS if cursor else time.time() - self._past.total_seconds()
        address = _address(self._servers[self._attempts % len(self._servers)], start, self._cursor_refused)
        self._attempts += 1
        try:
            # The read loop has its own patience, and a ping would time out while a slow detector holds it up.
            with connect(
                address,
                user_agent_header=USER_AGENT,
                ping_interval=None,
                close_timeout=1,
                max_size=16 * MIB,
                max_queue=BATCH_FRAMES,
            ) as socket:
                self._cursor_refused = False
                yield from self._read(socket, start if cursor else None, stop)
        except InvalidStatus as refusal:
            response = refusal.response
            if b"CursorTooOld" in (response.body or b""):
                self._cursor_refused = True
                raise OutageError("the server no longer has the place where it stopped") from None
            error = http_error(
                response.status_code, next(iter(response.headers.get_all("Retry-After")), None)
            )
            # One server's refusal says nothing of the others.
            raise (error if self._attempts >= len(self._servers) else OutageError(str(error))) from None
        except ConnectionClosed:
            raise OutageError("the connection was closed") from None
        except (WebSocketException, OSError, EOFError) as error:
            raise OutageError(cause_of(error)) from None

    def _read(self, socket: ClientConnection, resumed: float | None, stop: Event) -> Iterator[Arrival]:
        silence = 0.0
        while not stop.is_set():
            raws = _frames(socket)
            silence = 0 if raws else silence + BATCH_SECONDS
            if silence >= self.patience:
                raise OutageError(f"nothing came for {self.patience:g} s")
            posts, deleted, reached, error = decode(raws, self.tally)
            if resumed and reached:
                first = next(filter(None, (frame.seconds() for frame in frames_in(raws, Tally()))))
                if (minutes := (min(first, reached) - resumed) // 60) >= GAP_MINUTES:
                    log.warning("%s: the server could not replay %d minutes of posts.", self.name, minutes)
                resumed = None
            cursor = str(round(reached * 1e6)) if reached else None
            yield Arrival(posts, deleted, cursor, bool(reached and reached < time.time() - BEHIND_SECONDS))
            if error:
                raise OutageError(f"the server ended the stream with {error[:60]}")


def _frames(socket: ClientConnection) -> list[bytes]:
    raws: list[bytes] = []
    deadline = time.monotonic() + BATCH_SECONDS
    try:
        with suppress(TimeoutError):
            while len(raws) < BATCH_FRAMES and (left := deadline - time.monotonic()) > 0:
                raws.append(socket.recv(left, decode=False))
    except ConnectionClosed:
        if not raws:  # Otherwise the next call raises it again.
            raise
    return raws


def _address(server: str, start: float, from_now: bool) -> str:
    """No filter on kinds: that would hide takedowns."""
    parts = urlsplit(server)
    path = parts.path if parts.path.strip("/") else "/subscribe"
    collections = "collections" if path.endswith(V2_PATH) else "wantedCollections"
    query = [pair for pair in parse_qsl(parts.query) if pair[0] not in (collections, "cursor")]
    query += [(collections, COLLECTION), *([] if from_now else [("cursor", str(round(start * 1e6)))])]
    return parts._replace(path=path, query=urlencode(query), fragment="").geturl()
