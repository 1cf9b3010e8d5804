"""Running each source in a thread, through its outages, and choosing whose posts go next."""

import logging
import random
import time
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from threading import Event, Semaphore, Thread
from typing import Literal

import numpy as np
from msgspec.structs import replace

from newsburst.model.posts import times_of
from newsburst.sources.live.source import Arrival, OutageError, RefusalError, Source
from newsburst.store.health import Health

FIRST_WAIT, LONGEST_WAIT = 0.5, 300
# A connection that lasted this long has ended the outage before it.
STEADY_SECONDS = 30
MOST_QUEUED = 4
REFUSALS_TO_BELIEVE = 3

log = logging.getLogger("newsburst")


def waits() -> Iterator[float]:
    """Seconds between tries. They vary, so that many clients do not come back at once."""
    wait = FIRST_WAIT
    while True:
        yield wait * random.uniform(0.75, 1)
        wait = min(2 * wait, LONGEST_WAIT)


class SourceThread:
    def __init__(self, source: Source, cursor: str | None, stop: Event, wake: Event) -> None:
        self.source, self.queue = source, deque[Arrival]()
        self.error: BaseException | None = None
        self._is_behind, self._began = source.has_past, time.monotonic()
        self._status: Literal["connecting", "live", "stalled", "failed", "ended"] = "connecting"
        self._cursor, self._stop, self._wake = cursor, stop, wake
        self._room = Semaphore(MOST_QUEUED)
        self._trouble: str | None = None
        self._was_silent = False
        self._has_worked, self._refusals = cursor is not None, list[RefusalError]()
        self._last_post: datetime | None = None
        self._n_posts, self._heard = 0, time.monotonic()
        Thread(target=self._run, daemon=True).start()

    @property
    def is_done(self) -> bool:
        return self._status in ("failed", "ended") and not self.queue

    @property
    def is_behind(self) -> bool:
        """While it is, other sources wait for it: they would move the clock, and make its posts late."""
        return self._is_behind and time.monotonic() - self._began < self.source.head_start

    @property
    def refusal(self) -> RefusalError | None:
        """That of a source which has never worked. It is tried on, but is no reason to keep a run going."""
        is_believed = not self._has_worked and len(self._refusals) >= REFUSALS_TO_BELIEVE
        return self._refusals[-1] if is_believed else None

    def pop(self) -> Arrival:
        arrival = self.queue.popleft()
        self._room.release()
        if len(arrival.posts):
            self._n_posts += len(arrival.posts)
            self._last_post = arrival.posts["time"][-1]
        return arrival

    def health(self, warming: str | None) -> Health:
        """Also says when the source has fallen silent."""
        silence = time.monotonic() - self._heard
        status, detail = self._status, self._trouble
        is_silent = status in ("connecting", "live") and not self.queue and silence > self.source.patience
        if is_silent:
            status, detail = "stalled", f"no post for {silence:.0f} s"
            if not self._was_silent:
                log.warning("%s has stalled: %s.", self.source.name, detail)
        self._was_silent = is_silent
        health = Health(self.source.name, status, datetime.now(UTC), self._n_posts, self._last_post, detail)
        return replace(health, status="warming", detail=warming) if status == "live" and warming else health

    def _run(self) -> None:
        try:
            self._persist()
            self._status, self._trouble = "ended", None
        except BaseException as error:
            self.error, self._trouble = error, str(error)
            self._status = "failed"
        self._is_behind = False
        self._wake.set()

    def _persist(self) -> None:
        pauses = waits()
        while not self._stop.is_set():
            began, cursor = time.monotonic(), self._cursor
            try:
                for arrival in self.source.connect(cursor, self._stop):
                    self._put(arrival)
                return
            except OutageError as error:
                if self._stop.is_set():  # It will not be tried again.
                    return
                if isinstance(error, RefusalError):
                    self._refusals = [*self._refusals[-REFUSALS_TO_BELIEVE:], error]
                # A server that drops slow readers does so again and again, while the stream gets on.
                is_steady = self._status == "live" and time.monotonic() - began > STEADY_SECONDS
                if is_steady or self._cursor != cursor:
                    pauses = waits()
                wait = max(next(pauses), error.wait)
                # A short break in a backlog is worth waiting for.
                self._is_behind = self._is_behind and wait < 4 * FIRST_WAIT
                self._stall(str(error), f" Trying again in {max(wait, 1):.0f} s.")
                self._wake.set()
                self._stop.wait(wait)

    def _stall(self, cause: str, prospect: str = "") -> None:
        if cause != self._trouble:
            log.warning("%s has stalled: %s.%s", self.source.name, cause, prospect)
        self._status, self._trouble = "stalled", cause

    def _put(self, arrival: Arrival) -> None:
        while not self._room.acquire(timeout=0.2):
            if self._stop.is_set():
                return
        if len(arrival.posts) or self._status != "live":
            self._heard = time.monotonic()
        if arrival.stall:
            self._stall(arrival.stall)
        else:
            if self._status == "stalled":
                log.info("%s is back.", self.source.name)
            self._status, self._trouble = "live", None
        self._cursor, self._has_worked = arrival.cursor or self._cursor, True
        self.queue.append(arrival)
        self._is_behind = arrival.backlog
        self._wake.set()


def next_up(threads: Sequence[SourceThread]) -> list[SourceThread]:
    """All that have an arrival; but while any is behind, only the one whose posts are the earliest."""
    ready = [thread for thread in threads if thread.queue]
    if any(thread.is_behind and thread not in ready for thread in threads):
        return []
    if any(thread.queue[0].backlog for thread in ready):
        return [min(ready, key=lambda thread: _time_of(thread.queue[0]))]
    return ready


def _time_of(arrival: Arrival) -> float:
    times = times_of(arrival.posts)
    return float(np.median(times)) if len(times) else -np.inf
