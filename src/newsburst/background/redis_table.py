"""A table in Redis: one hash, with a field for the header and one for each bucket of rows.

Buckets, rather than a field for each phrase, keep the table near its size on disk.
"""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from msgspec import json

from newsburst.background.file_table import FileTable
from newsburst.background.rows import Part, Values, bucket_starts, find, read_header
from newsburst.kernels import Hashes, Ints
from newsburst.model.errors import NewsburstError, UsageError

BUCKETS_PER_REQUEST = 20_000
DRAFT_SECONDS = 3600


def without_password(url: str) -> str:
    scheme, _, rest = url.partition("://")
    rest = re.sub(r"[?&]password=.*", "", rest, flags=re.DOTALL)
    return f"{scheme}://" + re.sub(r"\?[^#]*", "", rest.rpartition("@")[2])


class RedisLocation:
    """The server and key of a table. A URL's `#name` tells several tables of one kind apart."""

    def __init__(self, url: str, kind: str) -> None:
        try:
            import redis
        except ImportError:
            raise NewsburstError(
                "Redis needs an extra: in newsburst's folder, pip install '.[redis]'."
            ) from None
        self.name = without_password(url)
        try:
            address = urlsplit(url)
            if "@" in address.path + address.fragment or not re.fullmatch(r"/?\d*/?", address.path):
                raise ValueError
            if not address.hostname:
                raise ValueError
            self.client: Any = redis.Redis.from_url(url, socket_connect_timeout=10, socket_timeout=120)
        except (TypeError, ValueError):
            raise UsageError(
                "A Redis address looks like redis://[user:password@]host:6379/0[#name]; "
                "percent-encode any of / ? # @ in the password."
            ) from None
        self.key = ":".join(filter(None, ["newsburst", kind, address.fragment]))

    @contextmanager
    def connected(self) -> Iterator[Any]:
        from redis import RedisError

        try:
            yield self.client
        except (RedisError, TypeError) as error:  # Unknown options in the URL give a TypeError.
            raise NewsburstError(f"Cannot use Redis at {self.name}: {error}") from None

    def exists(self) -> bool:
        with self.connected() as client:
            return bool(client.exists(self.key))


class RedisTable:
    def __init__(self, url: str, kind: str, edition: bytes | None = None) -> None:
        self.url, self.location = url, RedisLocation(url, kind)
        with self.location.connected() as client:
            encoded, current = client.hmget(self.location.key, ["header", "edition"])
        if encoded is None:
            raise NewsburstError(
                f"{self.location.name} holds no {kind} table; "
                f"give that address to `newsburst {kind} -o` first."
            )
        self.header, self.edition = read_header(encoded, kind, self.location.name), edition or current

    def __reduce__(self) -> tuple[type["RedisTable"], tuple[str, str, bytes]]:
        return RedisTable, (self.url, self.header.kind, self.edition)

    def lookup(self, keys: Hashes) -> Values:
        buckets = np.unique(np.asarray(keys, np.uint64) >> np.uint64(64 - self.header.bits))
        rows = np.concatenate([np.empty((0, self.header.words), np.uint64), *self._fetch(buckets)])
        return self.header.values(find(rows, bucket_starts(rows, max(1, len(buckets).bit_length())), keys))

    def parts(self) -> Iterator[Part]:
        for rows in self._fetch(np.arange(2**self.header.bits)):
            yield rows[:, 0].copy(), self.header.values(rows)

    def close(self) -> None:
        pass

    def _fetch(self, buckets: Ints) -> Iterator[Hashes]:
        for start in range(0, len(buckets), BUCKETS_PER_REQUEST):
            fields = buckets[start : start + BUCKETS_PER_REQUEST].tolist()
            with self.location.connected() as client:
                edition, *found = client.hmget(self.location.key, ["edition", *fields])
            if edition != self.edition:
                raise NewsburstError(
                    f"The table at {self.location.name} was replaced during this run; start again."
                )
            yield np.frombuffer(b"".join(filter(None, found)), np.uint64).reshape(-1, self.header.words)


def publish(table: FileTable, url: str) -> None:
    """Copy a table to a draft key, then put that in place in one step."""
    location = RedisLocation(url, table.header.kind)
    edition = secrets.token_hex(8)
    draft = f"{location.key}:draft:{edition}"
    with location.connected() as client:
        try:
            for first in range(0, len(table.starts) - 1, BUCKETS_PER_REQUEST):
                starts = table.starts[first : first + BUCKETS_PER_REQUEST + 1].tolist()
                buckets = {
                    bucket: table.rows[start:end].tobytes()
                    for bucket, (start, end) in enumerate(pairwise(starts), first)
                    if end > start
                }
                if not first:
                    buckets |= {"header": json.encode(table.header), "edition": edition}  # type: ignore[dict-item]
                if buckets:
                    client.pipeline().hset(draft, mapping=buckets).expire(draft, DRAFT_SECONDS).execute()
            if not client.hexists(draft, "header"):
                raise NewsburstError(
                    f"{location.name} dropped the table while it was written; give it more memory."
                )
            client.pipeline().rename(draft, location.key).persist(location.key).execute()
        finally:
            client.unlink(draft)
