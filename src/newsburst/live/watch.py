"""The loop of `watch`: sources into the engine, and committed alerts out to the terminal and the targets."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from threading import Event

from msgspec.structs import replace

from newsburst.live.delivery import Courier
from newsburst.live.engine import Engine
from newsburst.live.journal import FILES, Journal
from newsburst.live.opt_outs import hidden_among
from newsburst.live.options import Plan
from newsburst.live.replay import Replay
from newsburst.live.source_thread import SourceThread, next_up
from newsburst.live.targets import Target
from newsburst.model.errors import NewsburstError
from newsburst.model.event import Alert
from newsburst.sources.live.source import Arrival, Source
from newsburst.sources.tally import Tally
from newsburst.store.alerts import TERMINAL, mark_settled, next_owed, redirect_owed
from newsburst.store.database import Store
from newsburst.store.health import save_health

COMMIT_SECONDS, HEALTH_SECONDS, IDLE_SECONDS = 1, 10, 2
# So many posts with a wrong date, and no other, mean a wrong set-up.
HOPELESS_POSTS = 100
REMEDIES = {
    "late": "This database has already seen a later part of the stream; for another stream, add --restart.",
    "future-dated": "Check this machine's clock, or give --tz if the times name no zone.",
}

log = logging.getLogger("newsburst")


class Watch:
    def __init__(
        self,
        store: Store,
        sources: Sequence[Source],
        plan: Plan,
        targets: Sequence[Target] = (),
        restart: bool = False,
    ) -> None:
        self.stop = Event()
        """Set it, from any thread, to end the run at a commit."""
        self._store, self._sources, self._targets = store, sources, targets
        self._stream = _stream_of(sources)
        keys = [target.key for target in targets]
        self._journal = Journal(store, self._stream, [one.name for one in sources], plan, [TERMINAL, *keys])
        if restart or not self._carries_on():
            self._journal.saved.clear()
        self.engine = Engine(plan, self._journal, partial(hidden_among, sources, self.stop))
        redirect_owed(store, self._stream, keys)
        self._wake = Event()
        self._threads: list[SourceThread] = []
        self._couriers: list[Courier] = []
        self._failures: dict[SourceThread, BaseException] = {}
        self._was_warming = self._was_misdated = False

    def status(self) -> str:
        engine = self.engine
        at = f", at {engine.now:%d %b %H:%M:%S}" if engine.now else ""
        return f"{self._warming() or 'Watching'} · {engine.tally.posts:,} posts{at}"

    def summary(self) -> str:
        tally = Tally(self.engine.tally.rows, self.engine.tally.skipped.copy())
        for source in self._sources:
            for reason, count in source.tally.skipped.items():
                tally.reject(reason, count)
            if isinstance(source, Replay) and source.n_played_before:
                tally.reject("replayed before (--restart plays them again)", source.n_played_before)
        where = f"Stories and alerts are in {self._store.path}."
        return " ".join(filter(None, [tally.summary(), self._journal.succession.notice(), where]))

    def run(self, show: Callable[[Alert], None]) -> None:
        """Until every source has ended, or `stop` is set."""
        cursors = self.engine.state.cursors
        self._threads = [
            SourceThread(one, cursors.get(one.name), self.stop, self._wake) for one in self._sources
        ]
        self._couriers = [
            Courier(target, self._store.path, self._stream, self.stop) for target in self._targets
        ]
        try:
            self._loop(show)
            for courier in self._couriers:
                courier.end()
            for courier in self._couriers:
                courier.join(self._store)
            self._journal.close()
            self._check(is_last=True)
            if self._failures and not self.stop.is_set():
                raise list(self._failures.values())[-1]
        finally:
            self.stop.set()
            for courier in self._couriers:
                courier.end()

    def _loop(self, show: Callable[[Alert], None]) -> None:
        self._commit(show)
        committed = heard = time.monotonic()
        is_unsaved = False
        while not self.stop.is_set() and not all(one.is_done or one.refusal for one in self._threads):
            self._wake.clear()
            if not (threads := next_up(self._threads)):
                self._wake.wait(0.1)
            elif self._take(threads):
                heard, is_unsaved = time.monotonic(), True
            is_idle = time.monotonic() - heard > IDLE_SECONDS
            if is_idle and not any(thread.is_behind or thread.queue for thread in self._threads):
                is_unsaved |= self.engine.flush(final=False)
                heard = time.monotonic()
            pause = COMMIT_SECONDS if is_unsaved else HEALTH_SECONDS
            is_urgent = self.engine.has_alerts and self._stream != FILES
            if is_urgent or time.monotonic() - committed > pause:
                self._commit(show)
                committed, is_unsaved = time.monotonic(), False
            self._check()
        if not self.stop.is_set():
            self.engine.flush(final=True)
        self._commit(show, is_last=True)

    def _take(self, threads: Sequence[SourceThread]) -> bool:
        """Whether anything came."""
        arrivals = {thread.source.name: thread.pop() for thread in threads}
        self.engine.take(arrival := Arrival.union(list(arrivals.values())))
        self.engine.state.cursors |= {name: one.cursor for name, one in arrivals.items() if one.cursor}
        return bool(arrival)

    def _commit(self, show: Callable[[Alert], None], is_last: bool = False) -> None:
        self.engine.commit(not is_last and any(thread.is_behind for thread in self._threads))
        for courier in self._couriers:
            courier.wake()
        while owed := next_owed(self._store, self._stream, TERMINAL):
            show(owed[1])
            mark_settled(self._store, owed[0], TERMINAL)
        self._log_warm_up_and_dates(is_last)
        reports = [thread.health(self._warming()) for thread in self._threads]
        if is_last:
            reports = [
                replace(report, status="failed" if thread.error or thread.refusal else "ended")
                for thread, report in zip(self._threads, reports, strict=True)
            ]
        save_health(self._store, reports)

    def _log_warm_up_and_dates(self, is_last: bool) -> None:
        warming, now, tally = self._warming(), self.engine.now, self.engine.tally
        if now and is_last and warming:
            log.warning("%s. More posts, a shorter --window or --background end that sooner.", warming)
        elif now and bool(warming) != self._was_warming:
            self._was_warming = bool(warming)
            log.info("%s.", warming or "Warmed up; watching for news")
        if not (tally.posts or self._was_misdated):
            for reason, remedy in REMEDIES.items():
                if tally.skipped[reason] >= (1 if is_last else HOPELESS_POSTS):
                    self._was_misdated = True
                    log.warning("Every post so far is %s. %s", reason, remedy)

    def _warming(self) -> str | None:
        minutes = -(-self.engine.warm_up // timedelta(minutes=1))
        left = f"{minutes // 60} h {minutes % 60} min" if minutes >= 60 else f"{minutes} min"
        return f"Warming up: no alerts for another {left} of the stream" if minutes else None

    def _check(self, is_last: bool = False) -> None:
        """A source's failure is only a notice while another still works."""
        for courier in self._couriers:
            if courier.error:
                raise courier.error
        for thread in self._threads:
            error = thread.error if thread.is_done else thread.refusal if is_last else None
            if error and thread not in self._failures:
                if not isinstance(error, NewsburstError | OSError):
                    raise error
                named = f"{thread.source.name}: {str(error).removesuffix('.')}."
                self._failures[thread] = error if isinstance(thread.source, Replay) else NewsburstError(named)
                if len(self._threads) > 1:
                    log.warning("Gave up on %s", self._failures[thread])

    def _carries_on(self) -> bool:
        state, source = self._journal.state(), self._sources[0]
        if self._stream == FILES and isinstance(source, Replay) and state and source.name in state.cursors:
            return source.continues(state.cursors[source.name])
        return True


def _stream_of(sources: Sequence[Source]) -> str:
    """Replaying a file must not cost the live stream its past."""
    if all(isinstance(source, Replay) for source in sources):
        return FILES
    return "live" if any(source.has_past and not isinstance(source, Replay) for source in sources) else "pipe"
