"""People's verdicts on candidates. Each holds its own features, so that it outlives reruns and retention."""

from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from newsburst.model.event import Event
from newsburst.store.database import Store
from newsburst.store.events import to_json


class Label(msgspec.Struct, frozen=True):
    event_id: str
    news: bool
    features: dict[str, float]
    segments: list[str]
    window_start: datetime
    labelled_at: datetime


def save_label(store: Store, event: Event, news: bool) -> None:
    label = Label(event.id, news, event.why.features, event.segments, event.window_start, datetime.now(UTC))
    with store.transaction() as sql:
        sql.execute("REPLACE INTO labels VALUES (?, ?, ?)", [event.id, news, to_json(label)])
        store.mark_changed()


def remove_label(store: Store, event_id: str) -> None:
    with store.transaction() as sql:
        sql.execute("DELETE FROM labels WHERE event_id = ?", [event_id])
        store.mark_changed()


def read_labels(store: Store) -> list[Label]:
    rows = store.sql.execute("SELECT body FROM labels ORDER BY event_id")
    return [msgspec.json.decode(body, type=Label) for (body,) in rows]


def verdicts(store: Store, event_ids: Sequence[str]) -> dict[str, bool]:
    rows = store.sql.execute(
        "SELECT event_id, news FROM labels WHERE event_id IN (SELECT value FROM json_each(?))",
        [to_json(event_ids)],
    )
    return {event_id: bool(news) for event_id, news in rows}
