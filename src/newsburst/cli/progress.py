"""A one-line progress bar on a terminal's standard error."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from time import monotonic
from typing import Self

SECONDS_BETWEEN_DRAWS = 0.1
CELLS = 24
ERASE = "\r\x1b[K"


class ProgressBar:
    """`status` gives a label and the share that is done, if that is known.

    Rich's bar repaints on every pause, which costs more than the detection of a small window.
    """

    def __init__(self, status: Callable[[], tuple[str, float | None]]) -> None:
        self._status = status
        self._lock = RLock()
        self._stop = Event()
        self._painter = Thread(target=self._paint, daemon=True)
        self._visible = False
        self._next_draw = 0.0

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            logging.getLogger("newsburst").addFilter(self._make_way)
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stop.set()
        if self._painter.is_alive():
            self._painter.join()
        logging.getLogger("newsburst").removeFilter(self._make_way)
        self._make_way()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with self._lock:
            self._make_way()
            yield

    def _make_way(self, _: object = None) -> bool:
        with self._lock:
            if self._visible:
                print(ERASE, end="", file=sys.stderr, flush=True)
            self._visible, self._next_draw = False, monotonic() + SECONDS_BETWEEN_DRAWS
        return True

    def _paint(self) -> None:
        while not self._stop.wait(SECONDS_BETWEEN_DRAWS):
            with self._lock:
                if monotonic() >= self._next_draw:
                    columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
                    print(ERASE + _line(*self._status())[: columns - 1], end="", file=sys.stderr, flush=True)
                    self._visible = True


def _line(label: str, share: float | None) -> str:
    if share is None:
        return label
    share = min(share, 1)
    return f"{'━' * round(share * CELLS):┈<{CELLS}} {share:4.0%}  {label}"
