"""What a run that was cut short needs from the database, besides its `Run`."""

from collections.abc import Sequence
from datetime import datetime

from newsburst.model.event import Event
from newsburst.store.database import Store
from newsburst.store.events import from_row
from newsburst.store.runs import Run


def window_events(store: Store, run: Run, start: datetime, unwritten: Sequence[Event]) -> list[Event]:
    rows = store.sql.execute(
        "SELECT body, post_ids FROM events WHERE window_start = ? AND run = ?",
        [start.timestamp(), run.id],
    )
    waiting = (event for event in unwritten if event.window_start.timestamp() == start.timestamp())
    return sorted([*(from_row(*row) for row in rows), *waiting], key=lambda event: event.rank)


def forget_if_empty(store: Store, run: Run) -> None:
    """So that a mistyped command does not take the place of a run that can still be resumed."""
    if run.done_until is None:
        with store.transaction() as sql:
            sql.execute("DELETE FROM runs WHERE id = ?", [run.id])
