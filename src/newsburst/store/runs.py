"""Which detector wrote what, with which settings, and how far it got."""

import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Literal

import msgspec

from newsburst.store.bulk import to_json
from newsburst.store.database import Store


class Run:
    """Carries on the last run of `detect` if that was cut short and had this version, inputs and settings.

    `done_until` and `state` are then what it last saved; otherwise both are None.
    """

    def __init__(
        self,
        store: Store,
        kind: Literal["detect", "watch"],
        inputs: Sequence[str],
        settings: Mapping[str, object],
    ):
        self._store = store
        described = msgspec.json.encode(settings, enc_hook=str, order="sorted").decode()
        identity = (kind, version("newsburst"), to_json(sorted(inputs)), described)
        with store.transaction() as sql:
            found = sql.execute(
                "SELECT id, done_until, state FROM runs WHERE id = (SELECT max(id) FROM runs) "
                "AND kind = 'detect' AND finished IS NULL "
                "AND (kind, version, inputs, settings) = (?, ?, ?, ?)",
                identity,
            ).fetchone()
            if found is None:
                [found] = sql.execute(
                    "INSERT INTO runs (kind, version, inputs, settings, started) VALUES (?, ?, ?, ?, ?) "
                    "RETURNING id, done_until, state",
                    [*identity, time.time()],
                )
        self.id: int = found[0]
        self.done_until = None if found[1] is None else datetime.fromtimestamp(found[1], UTC)
        self.state: bytes | None = found[2]

    def advance(self, until: datetime, state: bytes) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE runs SET done_until = ?, state = ? WHERE id = ?", [until.timestamp(), state, self.id]
            )
        self.done_until, self.state = until, state

    def finish(self) -> None:
        with self._store.transaction() as sql:
            sql.execute("UPDATE runs SET finished = ?, state = NULL WHERE id = ?", [time.time(), self.id])


def window_zone(store: Store) -> str | None:
    """The time zone to which the last run aligned its windows. Those of `watch` slide, and have none."""
    row = store.sql.execute(
        "SELECT iif(kind = 'detect', coalesce(json_extract(settings, '$.tz'), 'UTC'), NULL) "
        "FROM runs ORDER BY id DESC"
    ).fetchone()
    return row[0] if row else None
