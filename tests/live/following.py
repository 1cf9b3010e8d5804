"""One source, or a whole watch, running in a thread."""

from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread

import polars as pl

from newsburst.live.session import open_watch
from newsburst.live.source_thread import SourceThread
from newsburst.sources.live.choice import choose_sources
from newsburst.sources.live.source import Deleted
from newsburst.sources.options import ReadOptions
from tests.live.made import HOUR
from tests.servers import wait_until


class Following(SourceThread):
    def __init__(self, *arguments):
        self.arrivals = []
        super().__init__(*arguments)

    def until(self, condition):
        def is_met():
            while self.queue:
                self.arrivals.append(self.pop())
            return condition()

        wait_until(is_met)

    @property
    def posts(self):
        return pl.concat(arrival.posts for arrival in self.arrivals)

    @property
    def texts(self):
        return [text for arrival in self.arrivals for text in arrival.posts["text"]]

    @property
    def edits(self):
        return [edit for arrival in self.arrivals for edit in arrival.edits.select("id", "text").rows()]

    @property
    def deleted(self):
        return Deleted.union([arrival.deleted for arrival in self.arrivals])

    @property
    def cursors(self):
        return [arrival.cursor for arrival in self.arrivals if arrival.cursor]


@contextmanager
def following(source, cursor=None):
    if isinstance(source, str):
        [source] = choose_sources([source], ReadOptions(), HOUR, timedelta(seconds=0.02))
    stop = Event()
    try:
        yield Following(source, cursor, stop, Event())
    finally:
        stop.set()


@contextmanager
def watching(*sources, **options):
    """Gives the watch and the alerts that it has shown."""
    alerts = []
    with open_watch(list(map(str, sources)), **options) as watch:
        thread = Thread(target=watch.run, args=[alerts.append])
        thread.start()
        try:
            yield watch, alerts
        finally:
            watch.stop.set()
            thread.join()
