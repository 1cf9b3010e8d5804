"""Keeping the full-text indexes and the counts of facets in step with the events and their stories."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import json

from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.store.about import About, about_frame
from newsburst.store.bulk import LISTED, execute_rows, to_json
from newsburst.store.database import Store
from newsburst.store.terms import facets, index_entry

ORDERS = ("top", "latest")
_AT_ONCE = 2000
_CHOSEN = f"WHERE serial IN {LISTED}"
_ENTRY = "top, latest, tags, place, words, facets"
_WITH_ABOUT = f"SELECT serial, body, (SELECT about FROM stories WHERE id = story_id), {_ENTRY} FROM events"
Entry = tuple[int, int, str, str, str, str]


def entry_of(event: Event, story_about: str | None, serial: int) -> Entry:
    """A rejected candidate goes by its own frame, as does an event whose story is not yet described."""
    about = json.decode(story_about, type=About) if story_about and event.kept else about_frame(event.frame)
    counted = facets(event, about) if event.kept else []
    return *index_entry(event, about, serial), to_json(counted)


def describe(store: Store, abouts: Mapping[str, About]) -> None:
    """By story."""
    before = described(store, abouts)
    changed = {id: body for id, about in abouts.items() if (body := to_json(about)) != before.get(id)}
    statement = "UPDATE stories SET about = column2 FROM (VALUES {}) WHERE id = column1"
    execute_rows(store.sql, statement, changed.items())
    reindex_stories(store, changed)


def described(store: Store, story_ids: Iterable[str]) -> dict[str, str]:
    query = f"SELECT id, about FROM stories WHERE id IN {LISTED} AND about IS NOT NULL"
    return dict(store.sql.execute(query, [to_json(list(story_ids))]))


def reindex_stories(store: Store, story_ids: Iterable[str]) -> None:
    stale = _stale(store, f"story_id IN {LISTED} AND kept", to_json(list(story_ids)))
    unindex(store, list(stale))
    _rewrite(store, stale)


def rebuild_index(store: Store) -> None:
    """For a database whose events have no `facets` yet. `retell` describes the stories that are untold."""
    for id, body in store.sql.execute("SELECT story_id, body FROM tellings WHERE body IS NOT NULL"):
        story = json.decode(body, type=Story)
        about = to_json(about_frame(story.frame, story.headlines))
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
    listed = to_json(serials)
    for order in ORDERS:
        store.sql.execute(statement.format(order, f"FROM events {_CHOSEN}"), [listed])
    store.sql.execute(
        "INSERT INTO facets SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), ? * count(*) "
        f"FROM events, json_each(facets) {_CHOSEN} GROUP BY 1, 2 "
        "ON CONFLICT DO UPDATE SET events = events + excluded.events",
        [step, listed],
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
