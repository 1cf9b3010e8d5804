"""Making one story of two."""

from newsburst.store.database import Store
from newsburst.store.events import mark_untold, redirect_story
from newsburst.store.index import reindex_story
from newsburst.store.story_posts import COLUMNS, remove_posts


def merge_story(store: Store, id: str, into: str) -> None:
    """Its events, posts, alerts and links go to the other story."""
    sql, moved = store.sql, f"{COLUMNS.replace('story_id, ', '')}, tick, mark, run, stream"
    mark_untold(store, [into])
    sql.execute(
        f"INSERT INTO story_posts (story_id, {moved}) SELECT ?2, {moved} FROM story_posts "
        "WHERE story_id = ?1 ON CONFLICT DO NOTHING",
        [id, into],
    )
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
    reindex_story(store, into)
    mark_untold(store, [into])
