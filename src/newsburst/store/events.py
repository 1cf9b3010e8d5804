"""Writing and fetching events. Indexes, evidence and facets follow every change."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.store.bulk import LISTED, execute_rows, to_json
from newsburst.store.database import Store
from newsburst.store.index import described, entry_of, index, unindex
from newsburst.store.stories import story_key

_decoder = msgspec.json.Decoder(Event)


def from_row(body: str, post_ids: str | None = None) -> Event:
    """Post ids are kept apart, because they can be a thousand times the size of the rest."""
    event = _decoder.decode(body)
    return event if post_ids is None else replace(event, post_ids=msgspec.json.decode(post_ids))


def save_events(store: Store, run: int, events: Sequence[Event], *, drop: Iterable[str] = ()) -> None:
    """Add events, writing over any with the same id, and remove those whose ids are in `drop`."""
    fresh = {event.id: event for event in events}
    with store.transaction():
        changed = [*_delete(store, [*drop, *fresh]), *fresh.values()]
        if not changed:
            return
        _insert(store, run, list(fresh.values()))
        mark_untold(store, {story_key(event) for event in changed if event.kept})
        store.mark_changed()


def mark_untold(store: Store, story_ids: Iterable[str]) -> None:
    """After any change to these stories, and before their first post. `retell` saves them again."""
    if (ids := to_json(sorted(story_ids))) == "[]":
        return
    sql = store.sql
    sql.execute("INSERT OR IGNORE INTO stories (id) SELECT value FROM json_each(?)", [ids])
    sql.execute(
        "INSERT INTO tellings (story_id) SELECT value FROM json_each(?) WHERE true "
        "ON CONFLICT DO UPDATE SET body = NULL",
        [ids],
    )
    store.mark_changed()


def get_event(store: Store, event_id: str) -> Event | None:
    row = store.sql.execute("SELECT body, post_ids FROM events WHERE id = ?", [event_id]).fetchone()
    return from_row(*row) if row else None


def story_events(store: Store, story_id: str) -> list[Event]:
    """In time order, without their `post_ids`."""
    rows = store.sql.execute("SELECT body FROM events WHERE story_id = ? ORDER BY window_start", [story_id])
    return [from_row(body) for (body,) in rows]


def redirect_story(store: Store, old: str, new: str) -> None:
    """Links to a story lead to another, once it has no event left."""
    store.sql.execute("REPLACE INTO story_aliases VALUES (?, ?)", [old, new])


def linked_story(store: Store, story_id: str) -> str | None:
    """The id that a story or a rejected candidate has now, by one that it has or had."""
    is_there = "EXISTS (SELECT 1 FROM events WHERE events.story_id = led.id)"
    row = store.sql.execute(
        "WITH RECURSIVE led (id) AS (SELECT ? UNION SELECT story_id FROM story_aliases JOIN led USING (id) "
        f"WHERE NOT {is_there}) SELECT id FROM led WHERE {is_there}",
        [story_id],
    ).fetchone()
    return row[0] if row else None


def events_quoting(store: Store, post_ids: Sequence[str] = (), authors: Sequence[str] = ()) -> list[Event]:
    """Events whose headline, evidence, spans or toll come from these posts or accounts."""
    rows = store.sql.execute(
        "SELECT body, post_ids FROM events WHERE serial IN "
        f"(SELECT event FROM evidence WHERE post_id IN {LISTED} OR author IN {LISTED})",
        [to_json(post_ids), to_json(authors)],
    )
    return [from_row(*row) for row in rows]


def _delete(store: Store, ids: list[str]) -> list[Event]:
    chosen, listed = f"FROM events WHERE id IN {LISTED}", [to_json(ids)]
    gone = dict(store.sql.execute(f"SELECT serial, body {chosen}", listed))
    unindex(store, list(gone))
    store.sql.execute(f"DELETE {chosen}", listed)
    return list(map(from_row, gone.values()))


def _insert(store: Store, run: int, events: list[Event]) -> None:
    (first,) = store.sql.execute("SELECT coalesce(max(serial), 0) + 1 FROM events").fetchone()
    abouts, rows, quotes = described(store, {event.story_id for event in events if event.kept}), [], []
    for serial, event in enumerate(events, first):
        *entry, facets = entry_of(event, abouts.get(event.story_id), serial)
        window = event.window_start.timestamp(), event.window_end.timestamp()
        bodies = to_json(replace(event, post_ids=[])), to_json(event.post_ids)
        rows.append((serial, event.id, story_key(event), run, *window, *entry, *bodies, facets))
        quotes += [(serial, *quote) for quote in quoted_posts(event).items()]
    execute_rows(store.sql, "INSERT INTO events VALUES {}", rows)
    execute_rows(store.sql, "INSERT INTO evidence VALUES {}", quotes)
    index(store, list(range(first, first + len(events))))


def quoted_posts(event: Event) -> dict[str, str | None]:
    authors: dict[str | None, str | None] = {event.headline_post_id: None}
    if event.frame:
        authors |= {span.post_id: None for span in event.frame.spans}
        authors |= {report.post_id: report.source for report in event.frame.casualties.reports}
    authors |= {post.id: post.author for post in event.evidence}
    return {post_id: author for post_id, author in authors.items() if post_id is not None}
