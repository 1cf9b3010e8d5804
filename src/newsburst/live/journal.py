"""Writing all that a monitor has done since its last commit, in one transaction."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field

import msgspec
import polars as pl
from msgspec.structs import replace

from newsburst.background.table import describe
from newsburst.live.options import Plan
from newsburst.live.state import State, decoded, upgrade
from newsburst.model.event import Alert
from newsburst.model.posts import POST_SCHEMA, times_of
from newsburst.pipeline.incremental.sliding import NEVER, Sliding
from newsburst.sources.live.source import Deleted
from newsburst.store.alerts import record_alert
from newsburst.store.database import Store, StoreError
from newsburst.store.posts import erase, expire, purge
from newsburst.store.runs import Run
from newsburst.store.streams import SavedStream
from newsburst.store.succession import Succession
from newsburst.store.telling import retell
from newsburst.stories.step import Step, combined, empty_step, final_id
from newsburst.stories.tracking.tracker import TRACKER_VERSION
from newsburst.text.hashing import HASH_VERSION

HOUR, DAY = 3600, 86_400
SECONDS_FOR_TELLING = 0.25
FILES = "files"
"""The stream of every replay."""


@dataclass
class Changes:
    steps: list[Step] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    deletions: list[Deleted] = field(default_factory=list)
    read: list[pl.DataFrame] = field(default_factory=list)

    def add(self, step: Step, alerts: Sequence[Alert]) -> None:
        self.steps.append(step)
        self.alerts += alerts

    def authors(self) -> set[str]:
        """Those whose posts a commit would show."""
        quoted = (post.author for step in self.steps for event in step.events for post in event.evidence)
        joined = (author for step in self.steps for author in step.posts["author"].unique())
        return set(filter(None, [*quoted, *joined]))


class Journal:
    def __init__(self, store: Store, stream: str, sources: Sequence[str], plan: Plan, targets: Sequence[str]):
        self.store, self.saved = store, SavedStream(store, stream)
        self._stream, self._retention, self._targets = stream, plan.retention, targets
        self._erased_at: float | None = None
        settings = asdict(plan.settings)
        settings |= {name: describe(settings[name]) for name in ("anchors", "background") if settings[name]}
        self._run = Run(store, "watch", sources, settings).id
        self.succession = Succession(store, stream, self._run)
        self._recent = POST_SCHEMA.to_frame()

    def state(self) -> State | None:
        body = self.saved.state()
        return decoded(body) if body else None

    def restore(self, sliding: Sliding) -> State:
        state = self.state()
        # Counts under other hashes would make every phrase look new.
        if state is None or state.hash_version != HASH_VERSION:
            self.saved.clear()
            self.succession.begin()
            self._recent = POST_SCHEMA.to_frame()
            return State(TRACKER_VERSION)
        for bucket in self.saved.buckets():
            sliding.learn(bucket)
        if (posts := self.saved.posts()) is not None:
            self._recent = sliding.recent.add(posts)
        if state.version < TRACKER_VERSION:
            upgrade(state, self.saved.state() or b"", self.store, sliding)
        return state

    def commit(self, state: State, sliding: Sliding, changes: Changes, is_behind: bool) -> None:
        """After a failure, the same changes can be committed again."""
        store, expired = self.store, state.expired
        state.n_batches += 1
        try:
            with store.transaction():
                alerts = self._save_steps(state, sliding, changes)
                for alert in alerts:
                    record_alert(store, self._stream, alert, self._targets)
                if changes.deletions:
                    self.succession.forget_unwritten()
                    state.forget(erase(store, Deleted.union(changes.deletions)))
                    self._erased_at = self._erased_at or time.monotonic()
                # Expiry has its stories told first, and a replay would have that done at every commit.
                self._expire(state, changes, is_put_off=is_behind and self._stream == FILES)
                if not is_behind:  # Until it has caught up, each story is about to change again.
                    retell(store, seconds=SECONDS_FOR_TELLING)
                body = msgspec.json.encode(state)
                self.saved.save(body, sliding.buckets, state.position.n_buckets, sliding.recent.posts)
        except BaseException:
            state.expired = expired
            raise
        self._recent, changes.alerts = sliding.recent.posts, alerts
        if self._erased_at and time.monotonic() - self._erased_at > DAY:
            self._purge()

    def close(self) -> None:
        with suppress(StoreError):  # What is not told now is told when it is read.
            retell(self.store)
        self._purge()

    def _purge(self) -> None:
        if self._erased_at:
            self._erased_at = None
            purge(self.store)

    def _save_steps(self, state: State, sliding: Sliding, changes: Changes) -> list[Alert]:
        """Gives the alerts, with the ids under which their events are stored."""
        read = pl.concat(posts.select("id", "time", "text") for posts in (self._recent, *changes.read))
        # After a flush, the last look ended just past the newest post.
        until = (state.clock.now + (not state.position.changed)) / 1e6
        step = combined(changes.steps or [empty_step(POST_SCHEMA.to_frame())])
        saved = self.succession.save(step, read, until, sliding.warming_until / 1e6)
        events = self.succession.named([alert.event for alert in changes.alerts])
        return [
            replace(alert, event=replace(event, story_id=final_id(event.story_id, saved.merged)))
            for alert, event in zip(changes.alerts, events, strict=True)
        ]

    def _expire(self, state: State, changes: Changes, is_put_off: bool) -> None:
        if state.clock.now == NEVER:
            return
        until = (state.clock.now / 1e6 - self._retention.total_seconds()) // HOUR * HOUR
        if state.expired is None:  # The first posts may span more than the retention.
            state.expired = min([until, *(int(times_of(one)[0]) / 1e6 for one in changes.read if len(one))])
        if until > state.expired and not is_put_off:
            expire(self.store, self._run, self._stream, state.expired, until)
            state.expired = until
