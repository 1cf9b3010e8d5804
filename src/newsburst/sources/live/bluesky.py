"""Bluesky's Jetstream, over a WebSocket."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from threading import Event

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.http11 import Response
from websockets.sync.client import ClientConnection, connect

from newsburst.sources.limits import MIB
from newsburst.sources.live.bluesky_cursor import REWIND, V2_PATH, Bookmark, address
from newsburst.sources.live.http import USER_AGENT, cause_of
from newsburst.sources.live.jetstream_frames import Decoded, decode, frames_in
from newsburst.sources.live.profiles import Profiles
from newsburst.sources.live.source import Arrival, OutageError, http_error
from newsburst.sources.platforms.jetstream import JetstreamMessage
from newsburst.sources.tally import Tally
from newsburst.sources.visibility import LABELLED

PUBLIC_SERVERS = (
    f"wss://jetstream.us-east.bsky.network{V2_PATH}",
    f"wss://jetstream.us-west.bsky.network{V2_PATH}",
    "wss://jetstream1.us-east.bsky.network/subscribe",
    "wss://jetstream1.us-west.bsky.network/subscribe",
)
BATCH_SECONDS, BATCH_FRAMES = 0.5, 5000
BEHIND_SECONDS, GAP_MINUTES = 60, 5
# A server drops a reader that blocks for 5 s. The detector can hold this one up for as long.
BLOCKED_SECONDS = 4.0

log = logging.getLogger("newsburst")


class Bluesky:
    patience, has_past, head_start = 60.0, True, float("inf")

    def __init__(self, name: str, servers: Sequence[str], past: timedelta, api: str | None = None) -> None:
        """Without a cursor, it asks for the last `past` of the stream. `api` tells who has opted out."""
        self.name, self.tally = name, Tally()
        self._servers, self._past, self._profiles = servers, past, Profiles(api)
        self._place, self._failures = Bookmark(0), 0
        self._refused: int | None = None
        self._is_resumed = self._was_blocked = False

    def hidden_among(self, authors: Iterable[str]) -> set[str]:
        return self._profiles.hidden_among(authors)

    def connect(self, cursor: str | None, stop: Event) -> Iterator[Arrival]:
        """It stays with a server for as long as that gets it further."""
        if cursor:
            self._place = Bookmark.of(cursor)
        elif not self._place.time:
            self._place = Bookmark(round((time.time() - self._past.total_seconds()) * 1e6))
        self._is_resumed = bool(cursor)
        while not stop.is_set():
            began, self._was_blocked = self._place, False
            first = next((n for n, server in enumerate(self._servers) if began.is_on(server)), 0)
            try:
                yield from self._connection(
                    self._servers[(first + self._failures) % len(self._servers)], stop
                )
            except OutageError:
                if self._place == began or not self._was_blocked:
                    raise
            finally:
                self._failures = self._failures + 1 if self._place == began else 0

    def _connection(self, server: str, stop: Event) -> Iterator[Arrival]:
        cursors = [self._place.seq_on(server), self._place.time - REWIND]
        if self._refused in cursors:
            cursors = cursors[cursors.index(self._refused) + 1 :]
        cursor = next(filter(None, cursors), None)
        try:
            # The read loop has its own patience, and a ping would time out while a slow detector holds it up.
            with connect(
                address(server, cursor),
                user_agent_header=USER_AGENT,
                ping_interval=None,
                close_timeout=1,
                max_size=16 * MIB,
                max_queue=BATCH_FRAMES,
            ) as socket:
                yield from self._read(socket, server, stop)
        except InvalidStatus as refusal:
            raise self._outage(refusal.response, cursor) from None
        except ConnectionClosed:
            raise OutageError("the connection was closed") from None
        except (WebSocketException, OSError, EOFError) as error:
            raise OutageError(cause_of(error)) from None

    def _outage(self, response: Response, cursor: int | None) -> OutageError:
        if b"CursorTooOld" in (response.body or b""):
            self._refused = cursor
            return OutageError("the server no longer has the place where it stopped")
        error = http_error(response.status_code, next(iter(response.headers.get_all("Retry-After")), None))
        # One server's refusal says nothing of the others.
        return error if self._failures + 1 >= len(self._servers) else OutageError(str(error))

    def _read(self, socket: ClientConnection, server: str, stop: Event) -> Iterator[Arrival]:
        silence, start = 0.0, (self._place.time - REWIND) / 1e6
        has_begun = False
        while not stop.is_set():
            frames = list(frames_in(raws := _frames(socket), self.tally))
            silence = 0 if raws else silence + BATCH_SECONDS
            if silence >= self.patience:
                raise OutageError(f"nothing came for {self.patience:g} s")
            if not has_begun:
                frames, has_begun = self._from(start, frames)
            decoded = decode(frames, self.tally)
            if decoded.seconds:
                self._place = self._place.moved(decoded.seconds, decoded.seq, server)
            is_behind = decoded.seconds < time.time() - BEHIND_SECONDS if decoded.seconds else bool(raws)
            given = time.monotonic()
            cursor = str(self._place) if decoded.seconds else None
            yield replace(self._shown(decoded), cursor=cursor, backlog=is_behind)
            self._was_blocked |= time.monotonic() - given > BLOCKED_SECONDS
            if decoded.error:
                raise OutageError(f"the server ended the stream with {decoded.error[:60]}")

    def _from(self, start: float, frames: list[JetstreamMessage]) -> tuple[list[JetstreamMessage], bool]:
        """Without what a server replays before `start`, and whether the frames reach that."""
        for first, frame in enumerate(frames):
            if (seconds := frame.seconds() or 0) >= start:
                if self._is_resumed and (minutes := (seconds - start) // 60) >= GAP_MINUTES:
                    log.warning("%s: the server could not replay %d minutes of posts.", self.name, minutes)
                self._is_resumed = True
                return frames[first:], True
        return [frame for frame in frames if frame.error], False

    def _shown(self, decoded: Decoded) -> Arrival:
        self._profiles.note(decoded.opt_outs)
        arrival = decoded.arrival
        posts = self._profiles.shown(arrival.posts)
        if hidden := len(arrival.posts) - len(posts):
            self.tally.reject(LABELLED, hidden)
        return replace(arrival, posts=posts, edits=self._profiles.shown(arrival.edits))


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
