"""The server's connections to the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue

from newsburst.store.database import Store


class Connections:
    """Lends each request a connection of its own, and keeps it for the next."""

    def __init__(self, path: Path | str | None):
        # The default one cannot be mistyped, and `watch` may be about to fill it.
        first = Store(path, create=path is None)
        self.path = first.path
        self._idle: SimpleQueue[Store] = SimpleQueue()
        self._idle.put(first)

    @contextmanager
    def lend(self, *, write: bool) -> Iterator[Store]:
        try:
            store = self._idle.get_nowait()
        except Empty:
            store = Store(self.path, create=False)
        try:
            with store.transaction(write=write):
                yield store
        finally:
            self._idle.put(store)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
