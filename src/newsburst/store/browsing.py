"""Lists and searches."""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.store.bulk import to_json
from newsburst.store.database import Store
from newsburst.store.events import from_row
from newsburst.store.scores import period_scores
from newsburst.store.stories import StoryView, candidate_view
from newsburst.store.terms import FACETS, SERIAL_BITS, match_of, period_tags, tag
from newsburst.text.query import last_word, parse

Order = Literal["top", "latest"]
Shown = Literal["kept", "rejected", "all"]
CONTENDERS = 200
"""So many stories, those with the best events, are ordered by score. A list thus stays cheap in any store."""
_FIRST_ROW = -(2**63)
_TOLD = (
    "events.body, stories.id, tellings.body, "
    "(SELECT 1 + total(scores.stories) FROM scores WHERE scores.score > stories.score)"
)
_WITH_STORY = (
    "LEFT JOIN stories ON stories.id = events.story_id LEFT JOIN tellings ON tellings.story_id = stories.id"
)
_decode_view = msgspec.json.Decoder(StoryView).decode


@dataclass(frozen=True)
class Search:
    query: str = ""
    """In the grammar of `text.query`."""
    since: datetime | None = None
    until: datetime | None = None
    type: str | None = None
    """A subtype, or `disaster` for any."""
    country: str | None = None
    place: str = ""
    lang: str | None = None
    show: Shown = "kept"
    order: Order = "top"


def list_events(
    store: Store, search: Search, limit: int, after: int | None = None
) -> tuple[list[Event], int | None]:
    """A page, and the `after` of the next one if there is more."""
    with store.transaction(write=False), closing(_walk(store, search, "body, post_ids", after)) as walk:
        rows = [row for _, row in zip(range(limit + 1), walk, strict=False)]
    return [from_row(*row[1:]) for row in rows[:limit]], rows[limit - 1][0] if len(rows) > limit else None


def list_stories(store: Store, search: Search, limit: int, skip: int = 0) -> list[tuple[StoryView, Event]]:
    """Each story with its first selected event, which lacks `post_ids`."""
    leads: dict[str, int] = {}
    contenders = CONTENDERS if (search.order, search.show) == ("top", "kept") else 0
    with store.transaction(write=False) as sql, closing(_walk(store, search, "story_id, serial")) as walk:
        for _, story_id, serial in walk:
            leads.setdefault(story_id, serial)
            if len(leads) == max(skip + limit, contenders):
                break
        ids = list(leads)
        scores = period_scores(store, ids[:contenders], *_period(search))
        ids[:contenders] = sorted(ids[:contenders], key=lambda id: -scores.get(id, 0))
        rows = sql.execute(
            f"SELECT {_TOLD} FROM json_each(?) CROSS JOIN events ON serial = value {_WITH_STORY} "
            "ORDER BY key",
            [to_json([leads[id] for id in ids[skip : skip + limit]])],
        )
        return [_with_story(store, *row) for row in rows.fetchall()]


def get_story(store: Store, story_id: str) -> StoryView:
    """One that has an event."""
    query = f"SELECT {_TOLD} FROM events {_WITH_STORY} WHERE events.story_id = ? LIMIT 1"
    return _with_story(store, *store.sql.execute(query, [story_id]).fetchone())[0]


def _with_story(
    store: Store, body: str, story_id: str | None, telling: str | None, rank: float
) -> tuple[StoryView, Event]:
    event, view = from_row(body), _decode_view(telling) if telling else None
    if story_id and not view:
        from newsburst.store.telling import told_now

        view, _ = told_now(store, story_id) or (None, None)
    return replace(view, rank=int(rank)) if view else candidate_view(event), event


def stored_period(store: Store) -> tuple[datetime, datetime] | None:
    start, end = store.sql.execute(
        "SELECT (SELECT min(window_start) FROM events), (SELECT max(window_end) FROM events)"
    ).fetchone()
    return None if start is None else (datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC))


def facet_counts(store: Store) -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = {name: {} for name in FACETS}
    for name, value, events in store.sql.execute("SELECT * FROM facets WHERE events > 0"):
        counts[name][value] = events
    return counts


def _period(search: Search) -> tuple[float, float]:
    since, until = search.since, search.until
    return since.timestamp() if since else -math.inf, until.timestamp() if until else math.inf


def _walk(store: Store, search: Search, columns: str, after: int | None = None) -> Generator[Any, None, None]:
    stored = stored_period(store)
    if stored is None:
        return
    since, until = _period(search)
    start, end = max(stored[0].timestamp(), since), min(stored[1].timestamp(), until)
    if start >= end:
        return
    groups = [["kept", "rejected"] if search.show == "all" else [search.show]]
    if (start, end) != tuple(time.timestamp() for time in stored):
        groups.append(period_tags(start, end))
    for name in FACETS:
        if value := getattr(search, name):
            groups.append(["disaster" if (name, value) == ("type", "disaster") else tag(name, value)])
    match = [f"tags : ({' OR '.join(group)})" for group in groups]
    for query, within in ((search.query, "words place"), (search.place.replace(",", " "), "place")):
        if clauses := parse(_completed(store, query, within)):
            match.append(match_of(clauses, within))
        elif query.strip():
            return
    index = search.order
    yield from store.sql.execute(
        f"SELECT found.rowid, {columns} FROM {index}(?) AS found "
        f"CROSS JOIN events ON serial = found.rowid & {2**SERIAL_BITS - 1} "
        "WHERE found.rowid > ? AND window_end > ? AND window_start < ? ORDER BY found.rowid",
        [" AND ".join(match), _FIRST_ROW if after is None else after, start, end],
    )


def _completed(store: Store, query: str, within: str) -> str:
    """A last word that no event has is taken for unfinished."""
    if not (last := parse(last_word(query) or "")):
        return query
    is_known = store.sql.execute("SELECT 1 FROM latest(?) LIMIT 1", [match_of(last, within)]).fetchone()
    return query if is_known else f"{query}*"
