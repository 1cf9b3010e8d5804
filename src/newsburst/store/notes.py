"""A run's own memory, which commits and rolls back with its events."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from msgspec import json

from newsburst.store.bulk import LISTED, execute_rows, to_json
from newsburst.store.database import Store

Note = TypeVar("Note")


class Notes(Generic[Note]):
    def __init__(self, store: Store, stream: str, topic: str, type: type[Note]) -> None:
        self._sql, self._key, self._decode = store.sql, (stream, topic), json.Decoder(type).decode

    def get(self, ids: Iterable[str] | None = None) -> dict[str, Note]:
        query = "SELECT id, body FROM notes WHERE stream = ? AND topic = ?"
        if ids is None:
            rows = self._sql.execute(query, self._key)
        else:
            rows = self._sql.execute(f"{query} AND id IN {LISTED}", [*self._key, to_json(list(ids))])
        return {id: self._decode(body) for id, body in rows}

    def put(self, notes: Mapping[str, Note]) -> None:
        rows = [(*self._key, id, json.encode(note)) for id, note in notes.items()]
        execute_rows(self._sql, "REPLACE INTO notes VALUES {}", rows)

    def drop(self, ids: Iterable[str]) -> None:
        query = f"DELETE FROM notes WHERE stream = ? AND topic = ? AND id IN {LISTED}"
        self._sql.execute(query, [*self._key, to_json(list(ids))])
