"""How each live source is doing."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import msgspec

from newsburst.store.database import Store
from newsburst.store.events import to_json


class Health(msgspec.Struct, frozen=True):
    name: str
    """As shown to users, so without tokens."""
    status: Literal["connecting", "warming", "live", "stalled", "failed", "ended"]
    checked_at: datetime
    """By the wall clock. A report that is minutes old means that the detector has stopped."""
    n_posts: int = 0
    last_post: datetime | None = None
    detail: str | None = None


def save_health(store: Store, reports: Sequence[Health]) -> None:
    """In place of all earlier reports."""
    with store.transaction() as sql:
        sql.execute("DELETE FROM sources")
        sql.executemany("REPLACE INTO sources VALUES (?, ?)", [(one.name, to_json(one)) for one in reports])


def read_health(store: Store) -> list[Health]:
    rows = store.sql.execute("SELECT body FROM sources ORDER BY name")
    return [msgspec.json.decode(body, type=Health) for (body,) in rows]
