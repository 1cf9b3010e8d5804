"""What a run that was cut short needs from the database, besides its `Run`."""

import math
from collections.abc import Sequence
from datetime import datetime

import polars as pl

from newsburst.model.event import Event
from newsburst.model.posts import microseconds
from newsburst.store.database import Store
from newsburst.store.events import from_row
from newsburst.store.runs import Run
from newsburst.store.story_posts import frames_of_run, read_posts
from newsburst.stories.step import Step


def window_step(
    store: Store,
    run: Run,
    start: datetime,
    end: datetime,
    unwritten: Sequence[Event],
    previous: Step | None,
) -> Step:
    """What the run found in a window, with the ids and frames that its stories have by now.

    Only the next new step tells which of them may yet be merged, so all are added to the `young`. The first
    step also brings the lone reports that the run took from before `--since`.
    """
    rows = store.sql.execute(
        "SELECT body, post_ids FROM events WHERE window_start = ? AND run = ?",
        [start.timestamp(), run.id],
    )
    waiting = (event for event in unwritten if event.window_start.timestamp() == start.timestamp())
    events = sorted([*(from_row(*row) for row in rows), *waiting], key=lambda event: event.rank)
    since, young = (microseconds(start), previous.young) if previous else (-math.inf, frozenset[str]())
    posts = read_posts(store, "run = ? AND time >= ? AND time < ?", run.id, since, microseconds(end))
    posts = posts.with_columns(pl.col("source").reinterpret(signed=False))
    ids = {*posts["story_id"].unique(), *(event.story_id for event in events if event.kept)}
    return Step(events, posts, frames_of_run(store, run.id, ids), {}, young | ids)


def forget_if_empty(store: Store, run: Run) -> None:
    """So that a mistyped command does not take the place of a run that can still be resumed."""
    if run.done_until is None:
        with store.transaction() as sql:
            sql.execute("DELETE FROM runs WHERE id = ?", [run.id])
