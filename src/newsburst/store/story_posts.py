"""Writing and fetching the posts and frames of stories."""

import math
from collections.abc import Iterable, Mapping
from datetime import timedelta
from itertools import repeat

import numpy as np
import polars as pl
from msgspec import Struct, json

from newsburst.kernels import Ints
from newsburst.model.frame import Frame
from newsburst.model.posts import MICROSECOND, times_of
from newsburst.store.bulk import LISTED, execute_rows, to_json
from newsburst.store.database import Store
from newsburst.store.events import mark_untold
from newsburst.store.marks import marks_of
from newsburst.stories.telling.posts import STORY_POSTS
from newsburst.stories.telling.reach import credits_of

COLUMNS = ", ".join(STORY_POSTS)
# Of a row of `stories`: that of the run which found its last post. A rerun that stops short of it knows less.
FRAME = (
    "coalesce((SELECT body FROM frames WHERE story_id = stories.id AND run >= coalesce((SELECT run "
    "FROM story_posts WHERE story_id = stories.id ORDER BY time DESC LIMIT 1), 0) ORDER BY run), 'null')"
)
# Every zone's days and hours begin on a quarter of an hour.
_LONGEST_TICK = timedelta(minutes=15)


class Method(Struct):
    """What a story's telling needs of a run's settings."""

    window: timedelta = timedelta(days=1)
    tz: str = "UTC"
    lang: str | None = None


def method_of(store: Store, run: int) -> Method:
    [(settings,)] = store.sql.execute("SELECT settings FROM runs WHERE id = ?", [run])
    return json.decode(settings, type=Method)


def save_posts(store: Store, run: int, stream: str | None, posts: pl.DataFrame) -> None:
    """`posts` are STORY_POSTS. Those of a live `stream` expire."""
    if posts.is_empty():
        return
    tick = math.gcd(method_of(store, run).window // MICROSECOND, _LONGEST_TICK // MICROSECOND)
    times, marks = times_of(posts), marks_of(posts) * posts["text"].is_not_null().to_numpy()
    values = (times.tolist() if name == "time" else posts[name].to_list() for name in posts.columns)
    mark_untold(store, set(posts["story_id"].to_list()))  # First, as it makes the rows that count the posts.
    execute_rows(
        store.sql,
        f"INSERT INTO story_posts ({', '.join(posts.columns)}, tick, mark, run, stream) "
        "VALUES {} ON CONFLICT DO UPDATE SET run = excluded.run",
        zip(*values, (times // tick * tick).tolist(), marks.tolist(), repeat(run), repeat(stream)),
    )


def remove_posts(store: Store, chosen: str, *values: object) -> list[tuple[str, str, int]]:
    """Gives the id, story and time of each."""
    query = f"DELETE FROM story_posts WHERE {chosen} RETURNING id, story_id, time"
    gone = store.sql.execute(query, values).fetchall()
    mark_untold(store, {story_id for _, story_id, _ in gone})
    return gone


def read_posts(store: Store, chosen: str, *values: object) -> pl.DataFrame:
    """As STORY_POSTS, in time order."""
    query = f"SELECT {COLUMNS} FROM story_posts WHERE {chosen} ORDER BY time, id, luck"
    columns = list(zip(*store.sql.execute(query, values), strict=True)) or [()] * len(STORY_POSTS)
    return pl.DataFrame(
        [
            pl.Series(name, column, dtype)
            for (name, dtype), column in zip(STORY_POSTS.items(), columns, strict=True)
        ]
    )


def posts_by_id(store: Store, story_id: str, ids: list[str]) -> pl.DataFrame:
    return read_posts(store, f"id IN {LISTED} AND +story_id = ?", to_json(ids), story_id)


def ids_and_times(store: Store, story_id: str) -> tuple[list[str], Ints]:
    """Those of all a story's posts, in time order."""
    query = "SELECT id, time FROM story_posts WHERE story_id = ? ORDER BY time, id"
    ids, times = list(zip(*store.sql.execute(query, [story_id]), strict=True)) or ((), ())
    return list(ids), np.array(times, np.int64)


def story_credits(store: Store, story_id: str) -> dict[str, list[str]]:
    query = "SELECT author, link FROM story_posts WHERE story_id = ? ORDER BY time, id"
    rows = store.sql.execute(query, [story_id]).fetchall()
    return credits_of(pl.DataFrame(rows, {"author": pl.String, "link": pl.String}, orient="row"))


def save_frames(store: Store, run: int, first_run: int, frames: Mapping[str, Frame | None]) -> None:
    """In place of those of the runs from `first_run` on, which this one carries on."""
    mark_untold(store, frames)
    store.sql.execute(
        f"DELETE FROM frames WHERE story_id IN {LISTED} AND run >= ?", [to_json(list(frames)), first_run]
    )
    rows = ((id, run, to_json(frame)) for id, frame in frames.items())
    execute_rows(store.sql, "INSERT INTO frames VALUES {}", rows)


def frames_of_run(store: Store, run: int, ids: Iterable[str]) -> dict[str, Frame | None]:
    rows = store.sql.execute(
        f"SELECT story_id, body FROM frames WHERE story_id IN {LISTED} AND run = ?", [to_json(list(ids)), run]
    )
    return {id: decode_frame(body) for id, body in rows}


def story_frame(store: Store, story_id: str) -> Frame | None:
    row = store.sql.execute(f"SELECT {FRAME} FROM stories WHERE id = ?", [story_id]).fetchone()
    return decode_frame(row[0]) if row else None


def decode_frame(body: str) -> Frame | None:
    frame: Frame | None = json.decode(body, type=Frame | None)
    return frame
