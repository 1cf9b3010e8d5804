"""Sending recorded alerts through Apprise: in order, and until each has arrived."""

import logging
import re
from hashlib import scrypt
from itertools import islice
from pathlib import Path
from threading import Event, Thread

from newsburst.live.message import chat_message
from newsburst.live.source_thread import waits
from newsburst.model.errors import UsageError
from newsburst.model.event import Alert
from newsburst.store.alerts import count_owed, mark_sent, next_owed
from newsburst.store.database import Store, StoreError

TRIES_AT_THE_END = 4

log = logging.getLogger("newsburst")


class Target:
    def __init__(self, url: str, number: int) -> None:
        import apprise

        # Apprise's messages quote addresses and answers, and so tokens.
        logging.getLogger("apprise").propagate = False
        self._apprise = apprise.Apprise()
        # Apprise knows the webhooks of Slack and its like; any other web address takes JSON.
        if not (self._apprise.add(url) or self._apprise.add(re.sub(r"(?i)^http(?=s?://)", "json", url))):
            raise UsageError(
                f"--notify address {number} is not one that Apprise knows; write it like "
                "slack://A/B/C, tgram://TOKEN/CHAT, mailto://USER:PASSWORD@HOST or https://HOST/PATH."
            )
        self.name = f"--notify address {number} ({self._apprise[0].service_name})"
        # The address may hold a password, so its digest has to be slow to guess at.
        self.key = scrypt(url.encode(errors="replace"), salt=b"newsburst", n=2**14, r=8, p=1, dklen=8).hex()

    def send(self, alert: Alert) -> bool:
        title, body = chat_message(alert)
        return bool(self._apprise.notify(body, title, body_format="text"))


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
        self._thread.join(2)
        if owed := count_owed(store, self._stream, self._target.key):
            log.warning("Alerts that wait for %s: %d. The next `watch` sends them.", self._target.name, owed)

    def _run(self) -> None:
        try:
            with Store(self._db, create=False) as store:
                self._deliver(store)
        except StoreError as error:
            self.error = error

    def _deliver(self, store: Store) -> None:
        pauses, last_tries = waits(), None
        while not self._stop.is_set():
            self._wake.clear()
            is_ending = self._ending.is_set()
            if not (owed := next_owed(store, self._stream, self._target.key)):
                if is_ending:
                    return
                self._wake.wait()
            elif self._target.send(owed[1]):
                mark_sent(store, owed[0], self._target.key)
                pauses, last_tries = waits(), None
            elif not is_ending:
                wait = next(pauses)
                log.warning(
                    "%s did not take an alert. Trying again in %.0f s.", self._target.name, max(wait, 1)
                )
                self._ending.wait(wait)
            else:
                last_tries = last_tries or islice(waits(), TRIES_AT_THE_END)
                if (wait := next(last_tries, 0)) == 0:
                    return
                self._stop.wait(wait)
