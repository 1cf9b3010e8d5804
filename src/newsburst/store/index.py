"""Keeping the full-text indexes and the counts of facets in step with the events and their stories."""

from collections import Counter
from collections.abc import Sequence

from msgspec import json

from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.store.about import About, about_frame
from newsburst.store.database import Store
from newsburst.store.terms import facets, index_entry

ORDERS = ("top", "latest")
_AT_ONCE = 2000
_CHOSEN = "FROM events WHERE serial IN (SELECT value FROM json_each(?))"
_ENTRY = "top, latest, tags, place, words, facets"
_WITH_ABOUT = f"SELECT serial, body, (SELECT about FROM stories WHERE id = story_id), {_ENTRY} FROM events"
Entry = tuple[int, int, str, str, str, str]


def entry_of(event: Event, story_about: str | None, serial: int) -> Entry:
    """A rejected candidate goes by its own frame, as does an event whose story is not yet described."""
    about = json.decode(story_about, type=About) if story_about and event.kept else about_frame(event.frame)
    counted = facets(event, about) if event.kept else []
    return *index_entry(event, about, serial), json.encode(counted).decode()


def describe(store: Store, story_id: str, about: About) -> None:
    query = "UPDATE stories SET about = ?1 WHERE id = ?2 AND about IS NOT ?1"
    if store.sql.execute(query, [json.encode(about).decode(), story_id]).rowcount:
        reindex_story(store, story_id)


def described(store: Store, story_id: str) -> str | None:
    row = store.sql.execute("SELECT about FROM stories WHERE id = ?", [story_id]).fetchone()
    return row[0] if row else None


def reindex_story(store: Store, story_id: str) -> None:
    stale = _stale(store, "story_id = ? AND kept", story_id)
    unindex(store, list(stale))
    _rewrite(store, stale)


def rebuild_index(store: Store) -> None:
    """For a database whose events have no `facets` yet. `retell` describes the stories that are untold."""
    for id, body in store.sql.execute("SELECT story_id, body FROM tellings WHERE body IS NOT NULL"):
        story = json.decode(body, type=Story)
        about = json.encode(about_frame(story.frame, story.headlines)).decode()
        store.sql.execute("UPDATE stories SET about = ? WHERE id = ?", [about, id])
    for order in ORDERS:
        store.sql.execute(f"INSERT INTO {order} ({order}) VALUES ('delete-all')")
    store.sql.execute("DELETE FROM facets")
    [(last,)] = store.sql.execute("SELECT coalesce(max(serial), 0) FROM events")
    for first in range(0, last + 1, _AT_ONCE):
        _rewrite(store, _stale(store, "serial >= ? AND serial < ?", first, first + _AT_ONCE))


def index(store: Store, serials: Sequence[int]) -> None:
    # An index takes rows in its own order far faster than in any other.
    statement = "INSERT INTO {0} (rowid, tags, place, words) SELECT {0}, tags, place, words {1} ORDER BY {0}"
    _apply(store, statement, serials, +1)


def unindex(store: Store, serials: Sequence[int]) -> None:
    statement = (
        "INSERT INTO {0} ({0}, rowid, tags, place, words) "
        "SELECT 'delete', {0}, tags, place, words {1} ORDER BY {0}"
    )
    _apply(store, statement, serials, -1)


def _apply(store: Store, statement: str, serials: Sequence[int], step: int) -> None:
    if not serials:
        return
    listed = [json.encode(serials).decode()]
    for order in ORDERS:
        store.sql.execute(statement.format(order, _CHOSEN), listed)
    rows = store.sql.execute(f"SELECT facets {_CHOSEN}", listed)
    counts = Counter(tuple(facet) for (own,) in rows for facet in json.decode(own))
    store.sql.executemany(
        "INSERT INTO facets VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET events = events + excluded.events",
        [(*facet, step * count) for facet, count in counts.items()],
    )


def _stale(store: Store, chosen: str, *values: object) -> dict[int, Entry]:
    """The new entries of those chosen events whose entries have changed."""
    rows = store.sql.execute(f"{_WITH_ABOUT} WHERE {chosen}", values)
    return {
        serial: entry
        for serial, body, about, *stored in rows
        if (entry := entry_of(json.decode(body, type=Event), about, serial)) != tuple(stored)
    }


def _rewrite(store: Store, entries: dict[int, Entry]) -> None:
    rows = [(*entry, serial) for serial, entry in entries.items()]
    store.sql.executemany(f"UPDATE events SET ({_ENTRY}) = (?, ?, ?, ?, ?, ?) WHERE serial = ?", rows)
    index(store, list(entries))
