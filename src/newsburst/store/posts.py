"""The posts of live stories: kept for a while, and erased with all that quotes them when they are deleted."""

import sqlite3
from contextlib import suppress
from datetime import UTC

import polars as pl
from msgspec.structs import replace

from newsburst.detection.tidying import tidy
from newsburst.frames.posts.erasing import without_posts
from newsburst.model.event import Event, Evidence
from newsburst.model.posts import conform, moment
from newsburst.sources.live.source import Deleted
from newsburst.store.alerts import alerts_quoting, rewrite_alert
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.events import events_quoting, from_row, mark_untold, save_events
from newsburst.store.index import ORDERS
from newsburst.store.story_posts import decode_frame, remove_posts
from newsburst.store.telling import retell
from newsburst.stories.telling.posts import voices


def expire(store: Store, run: int, stream: str, since: float, until: float) -> None:
    """Drop the words and authors of a period's posts, and its live rejected candidates.

    The posts still count, and those that a story or a kept event quotes stay in it.
    """
    due = "stream = ? AND time < ? AND text IS NOT NULL AND NOT is_quoted"
    with store.transaction() as sql:
        stories = sql.execute(f"SELECT DISTINCT story_id FROM story_posts WHERE {due}", [stream, until * 1e6])
        retell(store, [id for (id,) in stories])
        sql.execute(
            f"UPDATE story_posts SET text = NULL, author = NULL, link = NULL WHERE {due}",
            [stream, until * 1e6],
        )
        rejected = sql.execute(
            "SELECT events.id FROM events CROSS JOIN runs ON runs.id = run WHERE window_end >= ? "
            "AND window_end < ? AND kind = 'watch' AND NOT kept",
            [since, until],
        )
        save_events(store, run, [], drop=[id for (id,) in rejected])


def latest_posts(store: Store, story_id: str, most: int) -> pl.DataFrame:
    """Those of a story that still have their text, in time order."""
    query = "SELECT id, time, text, author FROM story_posts WHERE story_id = ? AND text IS NOT NULL"
    rows = store.sql.execute(f"{query} ORDER BY time DESC, id DESC LIMIT ?", [story_id, most]).fetchall()
    columns = {"id": pl.String, "time": pl.Int64, "text": pl.String, "author": pl.String}
    return conform(pl.DataFrame(rows[::-1], columns, orient="row"))


def texts_of(store: Store, post_ids: list[str]) -> pl.DataFrame:
    """Of those that a story holds and that have not expired."""
    query = f"SELECT id, text FROM story_posts WHERE id IN {LISTED} AND text IS NOT NULL"
    rows = store.sql.execute(query, [to_json(post_ids)]).fetchall()
    return pl.DataFrame(rows, {"id": pl.String, "text": pl.String}, orient="row")


def purge(store: Store) -> None:
    """Clear what erasing leaves behind: single words in the search indexes, and stray bytes in pages."""
    with store.transaction() as sql:
        for index in ORDERS:
            sql.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
    with suppress(sqlite3.OperationalError):  # A reader or a full disk; the next purge gets there.
        store.sql.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


def erase(store: Store, deleted: Deleted) -> Deleted:
    """Gives `deleted` with the ids of the deleted accounts' posts."""
    authors = sorted(deleted.authors)
    with store.transaction() as sql:
        spoken = voices(pl.Series(authors)).to_list() if authors else []
        gone = remove_posts(
            store, f"id IN {LISTED} OR voice IN {LISTED}", to_json(sorted(deleted.ids)), to_json(spoken)
        )
        deleted = Deleted(deleted.ids | {row[0] for row in gone}, deleted.authors)
        ids = sorted(deleted.ids)
        holding = sql.execute(
            "SELECT body, post_ids FROM events WHERE serial IN (SELECT serial FROM json_each(?) "
            "CROSS JOIN events ON story_id = json_extract(value, '$[1]') "
            "WHERE json_extract(value, '$[2]') / 1e6 BETWEEN window_start AND window_end)",
            [to_json(gone)],
        )
        events = [*(from_row(*row) for row in holding), *events_quoting(store, ids, authors)]
        for event in {event.id: event for event in events}.values():
            [(run,)] = sql.execute("SELECT run FROM events WHERE id = ?", [event.id])
            rest = event_without(event, deleted, store)
            save_events(store, run, [rest] if rest else [], drop=[event.id])
        _erase_from_frames(store, {row[1] for row in gone} | {event.story_id for event in events}, deleted)
        for number, alert in alerts_quoting(store, ids, authors).items():
            rest = event_without(alert.event, deleted, store)
            rewrite_alert(store, number, replace(alert, event=rest) if rest else None)
    return deleted


def event_without(event: Event, deleted: Deleted, store: Store) -> Event | None:
    """None where no post is left to speak for it."""
    ids = deleted.ids | {post.id for post in event.evidence if deleted.covers(post.id, post.author)}
    post_ids = [id for id in event.post_ids if id not in ids]
    evidence = [post for post in event.evidence if post.id not in ids] or _first_posts(store, event, post_ids)
    if not evidence:
        return None
    if event.headline_post_id in ids:
        segments = [segment.casefold() for segment in event.segments]
        best = max(evidence, key=lambda post: sum(segment in post.text.casefold() for segment in segments))
        event = replace(event, headline=tidy(best.text), headline_post_id=best.id)
    quoted = " ".join(post.text for post in evidence).casefold()
    return replace(
        event,
        # Several sources share a segment, but one with a figure may be a toll that has no source left.
        segments=[
            one for one in event.segments if one.casefold() in quoted or not any(map(str.isdigit, one))
        ],
        post_ids=post_ids,
        n_posts=len(post_ids),
        n_authors=min(event.n_authors, len(post_ids)),
        n_sources=min(event.n_sources, len(post_ids)),
        evidence=evidence,
        frame=event.frame and without_posts(event.frame, ids, deleted.authors),
    )


def _erase_from_frames(store: Store, story_ids: set[str], deleted: Deleted) -> None:
    rows = store.sql.execute(
        f"SELECT rowid, story_id, body FROM frames WHERE story_id IN {LISTED}", [to_json(list(story_ids))]
    )
    for row, story_id, body in rows.fetchall():
        if frame := decode_frame(body):
            store.sql.execute(
                "UPDATE frames SET body = ? WHERE rowid = ?",
                [to_json(without_posts(frame, deleted.ids, deleted.authors)), row],
            )
            mark_untold(store, [story_id])


def _first_posts(store: Store, event: Event, post_ids: list[str]) -> list[Evidence]:
    rows = store.sql.execute(
        f"SELECT DISTINCT id, text, author, time, link FROM story_posts WHERE id IN {LISTED} "
        "AND text IS NOT NULL ORDER BY time, id LIMIT 3",
        [to_json(post_ids)],
    )
    return [
        Evidence(id, text, author, moment(time, event.first_seen.tzinfo or UTC), link)
        for id, text, author, time, link in rows
    ]
