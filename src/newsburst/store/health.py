"""Where each live source has got to, and how it is doing."""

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


def save_source(store: Store, health: Health, cursor: str | None) -> None:
    with store.transaction() as sql:
        sql.execute("REPLACE INTO sources VALUES (?, ?, ?)", [health.name, cursor, to_json(health)])


def read_cursors(store: Store) -> dict[str, str]:
    return dict(store.sql.execute("SELECT name, cursor FROM sources WHERE cursor IS NOT NULL"))


def read_health(store: Store) -> list[Health]:
    rows = store.sql.execute("SELECT body FROM sources ORDER BY name")
    return [msgspec.json.decode(body, type=Health) for (body,) in rows]
