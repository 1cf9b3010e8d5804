"""A place in Jetstream, and the address that asks a server for what follows it."""

from hashlib import blake2b
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from newsburst.sources.platforms.bluesky import COLLECTION
from newsburst.sources.platforms.jetstream import PROFILE

V2_PATH = "/xrpc/network.bsky.jetstream.subscribeEvents"
# Servers see a post at slightly different times.
REWIND = 5_000_000


class Bookmark(NamedTuple):
    time: int
    """In microseconds. It holds on any server."""
    seq: int = 0
    server: int = 0
    """The mark of the only one on which `seq` holds."""

    @classmethod
    def of(cls, cursor: str) -> Self:
        return cls(*map(int, cursor.split()))

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def is_on(self, server: str) -> bool:
        return self.server == _mark(server)

    def seq_on(self, server: str) -> int | None:
        return self.seq if self.is_on(server) and _is_v2(server) else None

    def moved(self, seconds: float, seq: int | None, server: str) -> "Bookmark":
        """Never back in time, though a server may begin its replay an hour early."""
        return Bookmark(max(self.time, round(seconds * 1e6)), seq or 0, _mark(server))


def address(server: str, cursor: int | None) -> str:
    """No filter on kinds: that would hide takedowns."""
    parts = urlsplit(server)
    path = parts.path if parts.path.strip("/") else "/subscribe"
    collections = "collections" if _is_v2(server) else "wantedCollections"
    query = [pair for pair in parse_qsl(parts.query) if pair[0] not in (collections, "cursor")]
    query += [(collections, PROFILE), (collections, COLLECTION)]
    query += [("cursor", str(cursor))] if cursor else []
    return parts._replace(path=path, query=urlencode(query), fragment="").geturl()


def _is_v2(server: str) -> bool:
    return urlsplit(server).path.endswith(V2_PATH)


def _mark(server: str) -> int:
    """A cursor is stored, and an address may hold a token."""
    return int.from_bytes(blake2b(server.encode(errors="replace"), digest_size=4).digest())
