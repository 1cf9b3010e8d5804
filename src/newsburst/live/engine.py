"""Arrivals through the clock, the sliding window and the tracker, and into the journal."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

import polars as pl

from newsburst.live.edits import replacements
from newsburst.live.journal import Changes, Journal
from newsburst.live.options import Plan
from newsburst.live.outlook import Outlook
from newsburst.live.state import State
from newsburst.model.event import Alert
from newsburst.model.posts import MICROSECOND, POST_SCHEMA, microseconds
from newsburst.pipeline.incremental.following import follow
from newsburst.pipeline.incremental.sliding import NEVER, Look, Sliding
from newsburst.pipeline.slices import wanted_posts
from newsburst.sources.live.source import Arrival, Deleted
from newsburst.sources.tally import Tally
from newsburst.store.posts import texts_of
from newsburst.store.streams import packed
from newsburst.stories.tracking.tracker import TRACKER_VERSION

# A window's memory is bounded by its posts, and so theirs has to be too.
LONGEST_TEXT = 4000
_KEPT_TEXT = pl.col("text").str.head(LONGEST_TEXT)

log = logging.getLogger("newsburst")


class Engine:
    """Nothing is final before `commit`. After a crash, the same arrivals lead from there to the same end."""

    def __init__(
        self,
        plan: Plan,
        journal: Journal | None = None,
        hidden_among: Callable[[set[str]], set[str]] | None = None,
    ) -> None:
        self.plan, self.tally, self._hidden_among = plan, Tally(), hidden_among
        self._journal, self._changes = journal, Changes()
        self._alerts: list[Alert] = []
        self._restore()

    def _restore(self) -> None:
        self._sliding = Sliding(self.plan.settings)
        self.state = self._journal.restore(self._sliding) if self._journal else State(TRACKER_VERSION)
        self._sliding.position = self.state.position
        self._waiting = pl.read_ipc(self.state.waiting) if self.state.waiting else POST_SCHEMA.to_frame()

    @property
    def now(self) -> datetime | None:
        return None if self.state.clock.now == NEVER else self._sliding.moment(self.state.clock.now)

    @property
    def warm_up(self) -> timedelta:
        return self._sliding.warm_up(self.state.clock.now) * MICROSECOND

    @property
    def has_alerts(self) -> bool:
        return bool(self._changes.alerts or self._alerts)

    def take(self, arrival: Arrival) -> None:
        self._add(arrival.posts, arrival.ordered)
        if len(arrival.edits):
            self._replace(arrival.edits)
        if arrival.deleted:
            self._delete(arrival.deleted)

    def flush(self, final: bool) -> bool:
        """Look at the newest posts now; gives whether there were any. `final` believes any leap."""
        if len(self._waiting):
            self._admit(self._waiting, final)
        has_changed = self._sliding.position.changed
        self._follow(self._sliding.flush(self.state.clock.now))
        return has_changed

    def save(self, is_behind: bool = False) -> None:
        if self._hidden_among and (hidden := self._hidden_among(self._changes.authors())):
            self._delete(Deleted(authors=frozenset(hidden)))
        self._expire_reports(self.state.clock.now)
        if self._journal:
            self.state.waiting = packed(self._waiting) if len(self._waiting) else None
            self._journal.commit(self.state, self._sliding, self._changes, is_behind)
        self._alerts += self._changes.alerts
        self._changes = Changes()

    def commit(self, is_behind: bool = False) -> list[Alert]:
        """Saves, and gives the alerts that it has not given yet."""
        self.save(is_behind)
        alerts, self._alerts = self._alerts, []
        return alerts

    def _add(self, posts: pl.DataFrame, ordered: bool) -> None:
        if len(posts):
            self.tally.rows += len(posts)
            posts = wanted_posts(posts, self.plan.settings, self.tally)
            posts = posts.select(POST_SCHEMA.names()).with_columns(_KEPT_TEXT)
            # One post out of place may have a wrong date. Many are a page that lists the newest first.
            if (posts["time"].to_physical().diff() < 0).sum() > len(posts) / 4:
                posts = posts.sort("time")
            self._admit(pl.concat([self._waiting, posts]), ordered)

    def _replace(self, edits: pl.DataFrame) -> None:
        held = [self._sliding.recent.posts, self._waiting, *(step.posts for step in self._changes.steps)]
        held += [texts_of(self._journal.store, edits["id"].to_list())] if self._journal else []
        outdated, posts = replacements(edits.with_columns(_KEPT_TEXT), held, self.state.clock.now)
        if outdated:
            self._delete(outdated)
            self.save()  # A commit erases last, and would take the new version along.
        self._add(posts, ordered=False)

    def _admit(self, posts: pl.DataFrame, final: bool) -> None:
        clock, sliding = self.state.clock, self._sliding
        posts, self._waiting = clock.admit(
            posts, sliding.length // 2, sliding.position.floor, final, self.tally
        )
        if len(posts):
            fresh = sliding.add(posts.with_columns(batch=pl.lit(self.state.n_batches, pl.Int64)))
            if len(fresh) < len(posts):
                self.tally.skipped["duplicate"] += len(posts) - len(fresh)
            self._follow(sliding.advance(clock.now))
            self._changes.read.append(fresh)
        if clock.is_outvoted(self._waiting):
            self._begin_again(final)

    def _begin_again(self, final: bool) -> None:
        log.warning("The stream began with wrong dates, up to %s; starting afresh.", f"{self.now:%d %b %Y}")
        self.save()
        posts, cursors = self._waiting, self.state.cursors
        if self._journal:
            self._journal.saved.clear()
        self._restore()
        self.state.cursors = cursors
        self._admit(posts, final)

    def _follow(self, looks: Iterable[Look]) -> None:
        tracker, announcer = self.state.tracker, self.state.announcer
        for look in looks:
            # Here too, lest a story depend on when the last commit was.
            self._expire_reports(microseconds(look.context.window.end))
            if not (followed := follow(look, self._sliding, tracker, self.plan.settings.frames)):
                continue
            step, wording = followed
            outlook = Outlook(look.context, wording, tracker.tracks, self.plan.settings.frames)
            events, alerts = announcer.announce(step, outlook, self.plan.rule)
            if events or step.frames:
                self._changes.add(step._replace(events=events), alerts)

    def _expire_reports(self, now: int) -> None:
        self.state.tracker.waiting.expire(now - self.plan.retention // MICROSECOND)

    def _delete(self, deleted: Deleted) -> None:
        self._waiting = self._waiting.filter(~deleted.among(self._waiting))
        deleted = Deleted(deleted.ids.union(self._sliding.recent.remove(deleted)), deleted.authors)
        self.state.forget(deleted)
        self._changes.deletions.append(deleted)
