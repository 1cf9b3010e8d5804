"""How each live source is doing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

import msgspec

from newsburst.store.bulk import to_json
from newsburst.store.database import Store

SILENCE_THAT_MEANS_STOPPED = timedelta(seconds=25)


class Health(msgspec.Struct, frozen=True):
    name: str
    """As shown to users, so without tokens."""
    status: Literal["connecting", "warming", "live", "stalled", "failed", "ended", "stopped"]
    checked_at: datetime
    """By the wall clock."""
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


def as_of(report: Health, now: datetime) -> Health:
    """A detector that is killed cannot say so."""
    is_over = report.status in ("failed", "ended")
    if is_over or now - report.checked_at <= SILENCE_THAT_MEANS_STOPPED:
        return report
    return msgspec.structs.replace(report, status="stopped", detail=None)
