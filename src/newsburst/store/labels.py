"""People's verdicts on candidates. Each holds its own features, so that it outlives reruns and retention."""

from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from newsburst.model.event import Event
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store

FEWEST_OF_A_CLASS = 10


class Label(msgspec.Struct, frozen=True):
    event_id: str
    news: bool
    features: dict[str, float]
    segments: list[str]
    window_start: datetime
    labelled_at: datetime


class LabelCounts(msgspec.Struct, frozen=True):
    news: int
    not_news: int
    needed: int = FEWEST_OF_A_CLASS
    """Of each, to train a filter."""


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


def count_labels(store: Store) -> LabelCounts:
    counts = dict(store.sql.execute("SELECT news, count(*) FROM labels GROUP BY news"))
    return LabelCounts(counts.get(True, 0), counts.get(False, 0))


def verdicts(store: Store, story_ids: Sequence[str]) -> dict[str, dict[str, bool]]:
    """For each story, those on its events by their ids, the oldest event first."""
    rows = store.sql.execute(
        "SELECT story_id, id, news FROM events CROSS JOIN labels ON event_id = id "
        f"WHERE story_id IN {LISTED} ORDER BY window_start",
        [to_json(story_ids)],
    )
    found: dict[str, dict[str, bool]] = {id: {} for id in story_ids}
    for story_id, event_id, news in rows:
        found[story_id][event_id] = bool(news)
    return found
