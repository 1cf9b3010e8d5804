"""Sending recorded alerts to a target: in order, and until each has arrived or is refused."""

import logging
import time
from itertools import islice
from pathlib import Path
from threading import Event, Thread

from newsburst.live.source_thread import waits
from newsburst.live.targets import RejectionError, Target
from newsburst.model.event import Alert
from newsburst.sources.live.source import OutageError
from newsburst.store.alerts import count_owed, mark_settled, next_owed
from newsburst.store.database import Store, StoreError

TRIES_AT_THE_END, LONGEST_WAIT_AT_THE_END = 4, 30
# After Ctrl-C, for the answer to an alert in flight. Without it, the next run sends that one again.
SECONDS_TO_STOP = 10

log = logging.getLogger("newsburst")


class Courier:
    """A thread for one target, so that a dead one holds up neither the others nor the detector."""

    def __init__(self, target: Target, db: Path, stream: str, stop: Event) -> None:
        self.error: StoreError | None = None
        self._target, self._db, self._stream, self._stop = target, db, stream, stop
        self._wake, self._ending = Event(), Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def end(self) -> None:
        """No more alerts will come: send what is owed, but no longer wait for a dead target."""
        self._ending.set()
        self._wake.set()

    def join(self, store: Store) -> None:
        while self._thread.is_alive() and not self._stop.is_set():
            self._thread.join(0.1)
        self._thread.join(SECONDS_TO_STOP)
        if owed := count_owed(store, self._stream, self._target.key):
            log.warning("Alerts that wait for %s: %d. The next `watch` sends them.", self._target.name, owed)

    def _run(self) -> None:
        try:
            with Store(self._db, create=False) as store:
                self._deliver(store)
        except StoreError as error:
            self.error = error

    def _deliver(self, store: Store) -> None:
        done, pauses, last_tries = 0, waits(), islice(waits(), TRIES_AT_THE_END)
        while not self._stop.is_set():
            self._wake.clear()
            is_ending = self._ending.is_set()
            # Read again for each try, since a post that it quotes may have been deleted meanwhile.
            if not (owed := next_owed(store, self._stream, self._target.key, after=done)):
                if is_ending:
                    return
                self._wake.wait()
                continue
            try:
                self._send(store, *owed)
                done, pauses, last_tries = owed[0], waits(), islice(waits(), TRIES_AT_THE_END)
            except OutageError as outage:
                if not self._wait_out(outage, next(last_tries, None) if is_ending else next(pauses)):
                    return

    def _send(self, store: Store, number: int, alert: Alert) -> None:
        try:
            self._target.send(alert)
        except RejectionError as rejection:
            said = f"{self._target.name} refused the alert of {alert.at:%d %b %H:%M:%S} ({rejection})"
            log.warning("%s. It is set aside, and the rest go on.", said)
            if not rejection.is_about_the_alert:
                return  # It stays owed, for the next run and for a mended address.
        mark_settled(store, number, self._target.key)

    def _wait_out(self, outage: OutageError, pause: float | None) -> bool:
        """Whether to try again. The end of the run cuts a pause short, but not a Retry-After."""
        if pause is None:
            return False
        wait, allowed = max(pause, outage.wait), time.monotonic() + outage.wait
        if self._ending.is_set():
            self._stop.wait(pause)
        else:
            said = f"{self._target.name} did not take an alert: {outage}"
            log.warning("%s. Trying again in %.0f s.", said, max(wait, 1))
            self._ending.wait(wait)
        left = allowed - time.monotonic()
        return left <= LONGEST_WAIT_AT_THE_END and not self._stop.wait(max(left, 0))
