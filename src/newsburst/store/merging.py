"""Making one story of two."""

from newsburst.store.database import Store
from newsburst.store.decisions import follow_merge
from newsburst.store.events import mark_untold, redirect_story
from newsburst.store.index import reindex_stories
from newsburst.store.story_posts import COLUMNS, remove_posts


def merge_story(store: Store, id: str, into: str) -> None:
    """Its events, posts, alerts and links go to the other story."""
    sql = store.sql
    copy_posts(store, into, "story_id = ?", id)
    remove_posts(store, "story_id = ?", id)
    sql.execute(
        "UPDATE events SET story_id = ?2, body = json_set(body, '$.story_id', ?2) "
        "WHERE story_id = ?1 AND kept",
        [id, into],
    )
    sql.execute(
        "UPDATE alerts SET body = json_set(body, '$.event.story_id', ?2) WHERE story_id = ?1", [id, into]
    )
    sql.execute("UPDATE OR IGNORE frames SET story_id = ?2 WHERE story_id = ?1", [id, into])
    sql.execute("DELETE FROM stories WHERE id = ?", [id])
    redirect_story(store, id, into)
    reindex_stories(store, [into])
    follow_merge(store, id, into)
    mark_untold(store, [into])


def copy_posts(store: Store, into: str, chosen: str, *values: object) -> None:
    copied = f"{COLUMNS.replace('story_id, ', '')}, tick, mark, run, stream"
    mark_untold(store, [into])
    store.sql.execute(
        f"INSERT INTO story_posts (story_id, {copied}) SELECT ?, {copied} FROM story_posts "
        f"WHERE {chosen} ON CONFLICT DO NOTHING",
        [into, *values],
    )
