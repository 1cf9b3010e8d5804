"""Giving posts and a frame to the stories of a database that held only their events."""

from collections import defaultdict

import polars as pl

from newsburst.model.event import Event
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.estimates import KNOWN, estimated_posts
from newsburst.store.events import from_row
from newsburst.store.stories import story_key
from newsburst.store.story_posts import save_frames, save_posts

STORIES_AT_ONCE = 2000


def adopt_stories(store: Store) -> None:
    """A story counts as found by the run of its latest event, and takes the latest frame."""
    ids_by_run, sql = defaultdict(list), store.sql
    for id, run, _ in sql.execute("SELECT story_id, run, max(window_end) FROM events WHERE kept GROUP BY 1"):
        ids_by_run[run].append(id)
    for run, ids in ids_by_run.items():
        for first in range(0, len(ids), STORIES_AT_ONCE):
            _adopt(store, run, to_json(ids[first : first + STORIES_AT_ONCE]))
    sql.execute("DELETE FROM earlier_posts")


def _adopt(store: Store, run: int, ids: str) -> None:
    events: list[Event] = [
        from_row(*row)
        for row in store.sql.execute(
            f"SELECT body, post_ids FROM events WHERE story_id IN {LISTED} AND kept "
            "ORDER BY window_end, rank DESC",
            [ids],
        )
    ]
    rows = store.sql.execute(
        "SELECT story_id, id, CAST(round(time * 1e6) AS INTEGER), text, author, link, stream "
        f"FROM earlier_posts WHERE story_id IN {LISTED}",
        [ids],
    )
    live = pl.DataFrame(rows.fetchall(), KNOWN | {"time": pl.Int64(), "stream": pl.String()}, orient="row")
    posts = estimated_posts(events, live.drop("stream").cast(KNOWN))
    streams = live.select("story_id", "stream").unique("story_id")
    by_stream = posts.join(streams, on="story_id", how="left").partition_by("stream")
    for own in by_stream:
        save_posts(store, run, own["stream"][0], own.drop("stream"))
    save_frames(store, run, run, {story_key(event): event.frame for event in events if event.frame})
