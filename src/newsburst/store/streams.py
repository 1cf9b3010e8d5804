"""A live detector's memory: its state, its background and the posts in its window."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
import polars as pl
import zstandard

from newsburst.background.counts import Counts
from newsburst.store.database import Store


def packed(posts: pl.DataFrame) -> bytes:
    # The oldest format copies each string, where the newest could carry a dropped post's along.
    file = BytesIO()
    posts.rechunk().write_ipc(file, compression="lz4", compat_level=pl.CompatLevel.oldest())
    return file.getvalue()


class SavedStream:
    """Each save writes only the buckets and batches that differ from those in the store."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name

    def state(self) -> bytes | None:
        row = self._store.sql.execute("SELECT state FROM streams WHERE name = ?", [self._name]).fetchone()
        return row[0] if row else None

    def buckets(self) -> list[Counts]:
        unpacked = (BytesIO(zstandard.decompress(body)) for body in self._bodies("buckets"))
        return [Counts(*(np.load(file) for _ in Counts._fields)) for file in unpacked]

    def posts(self) -> pl.DataFrame | None:
        batches = [pl.read_ipc(body) for body in self._bodies("batches")]
        return pl.concat(batches, rechunk=True) if batches else None

    def clear(self) -> None:
        with self._store.transaction() as sql:
            sql.execute("DELETE FROM streams WHERE name = ?", [self._name])
            for table in ("buckets", "batches"):
                sql.execute(f"DELETE FROM {table} WHERE stream = ?", [self._name])

    def save(self, state: bytes, buckets: Sequence[Counts], n_buckets: int, posts: pl.DataFrame) -> None:
        """`buckets` are the last of `n_buckets`. A `batch` of `posts` may shrink, but never grows."""
        with self._store.transaction() as sql:
            sql.execute("REPLACE INTO streams VALUES (?, ?)", [self._name, state])
            self._save_buckets(dict(enumerate(buckets, n_buckets - len(buckets))))
            changed = self._unsaved("batches", dict(posts["batch"].value_counts().iter_rows()))
            for (number,), batch in posts.filter(pl.col("batch").is_in(changed)).group_by("batch"):
                self._put("batches", number, len(batch), packed(batch))

    def _save_buckets(self, buckets: dict[int, Counts]) -> None:
        for number in self._unsaved("buckets", {n: len(bucket.keys) for n, bucket in buckets.items()}):
            file = BytesIO()
            for array in buckets[number]:
                np.save(file, array)
            self._put("buckets", number, len(buckets[number].keys), zstandard.compress(file.getvalue(), 1))

    def _unsaved(self, table: str, sizes: dict[int, int]) -> list[int]:
        """Drops the rows that are not of these numbers and sizes, and gives the numbers that are missing."""
        sql, chosen = self._store.sql, f"FROM {table} WHERE stream = ?"
        saved = set(sql.execute(f"SELECT number, size {chosen}", [self._name]))
        sql.executemany(
            f"DELETE {chosen} AND number = ?", [(self._name, n) for n, _ in saved - sizes.items()]
        )
        return [number for number, _ in sizes.items() - saved]

    def _put(self, table: str, number: int, size: int, body: bytes) -> None:
        self._store.sql.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", [self._name, number, size, body])

    def _bodies(self, table: str) -> list[bytes]:
        rows = self._store.sql.execute(
            f"SELECT body FROM {table} WHERE stream = ? ORDER BY number", [self._name]
        )
        return [body for (body,) in rows]
