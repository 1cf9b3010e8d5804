"""`newsburst.Monitor`: posts in as they come, alerts out."""

from collections.abc import Iterable, Mapping, Sized
from contextlib import ExitStack
from datetime import datetime, timedelta
from os import fspath
from typing import Any, Self

from newsburst.background.table import FileName
from newsburst.live.engine import Engine
from newsburst.live.journal import Journal
from newsburst.live.options import Plan
from newsburst.model.errors import NewsburstError
from newsburst.model.event import Alert
from newsburst.pipeline.forks import refuse_forked
from newsburst.pipeline.ordering import in_time_order
from newsburst.sources.live.source import Arrival, Deleted
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from newsburst.store.database import Store


class Monitor:
    """Finds breaking stories in posts that come in time order, or nearly so. For one thread at a time.

    With `db`, each call is committed before it returns, and the next monitor on that file carries on.
    The options are those of `newsburst watch` that choose and detect, with underscores: `window`,
    `threshold`, `budget`, `query`, `type`, `country`, `background`, `time_column` and so on.
    """

    def __init__(self, db: FileName | None = None, **options: Any) -> None:
        refuse_forked()
        planned, journal = Plan.of(**options), None
        with ExitStack() as opened:
            if db is not None:
                store = opened.enter_context(Store(fspath(db), detector=True))
                journal = Journal(store, "python", [], planned, [])
                opened.callback(journal.close)
            self._engine = Engine(planned, journal)
            self._opened = opened.pop_all()

    def add(self, posts: Any) -> list[Alert]:
        """The alerts that follow from a dict, an iterable of dicts, a frame or a file, in any order."""
        refuse_forked()
        posts, tally = [posts] if isinstance(posts, Mapping) else posts, Tally()
        if isinstance(posts, Sized) and not len(posts):
            return []
        try:
            for batch in in_time_order(read_posts(posts, self._engine.plan.reading, tally)):
                self._engine.take(Arrival(batch))
        except NewsburstError:
            # In a stream that works, a call whose every row is skipped is no error.
            if tally.posts or not (tally.rows and self.tally.posts):
                raise
        for reason, count in tally.skipped.items():
            self.tally.reject(reason, count)
        return self._engine.commit()

    def flush(self) -> list[Alert]:
        """Look at the newest posts now. Otherwise that waits for a later post to move the clock."""
        self._engine.flush(final=True)
        return self._engine.commit()

    def delete(self, ids: str | Iterable[str] = (), authors: str | Iterable[str] = ()) -> None:
        """Forget posts, or all that some accounts wrote, and whatever was quoted from them."""
        given = ([values] if isinstance(values, str) else map(str, values) for values in (ids, authors))
        self._engine.take(Arrival(deleted=Deleted(*map(frozenset, given))))
        self._engine.save()

    @property
    def now(self) -> datetime | None:
        """Stream time."""
        return self._engine.now

    @property
    def warm_up(self) -> timedelta:
        """How much more of the stream it needs before it can alert, at the least."""
        return self._engine.warm_up

    @property
    def tally(self) -> Tally:
        """What was read, and what was skipped and why."""
        return self._engine.tally

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
