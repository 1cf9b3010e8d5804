"""When to look at the window, and what the background learns from it."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import polars as pl
from msgspec import Struct

from newsburst.background.anchors import open_anchors
from newsburst.background.counts import ALL_POSTS, SOURCES, Counts
from newsburst.background.rolling import ENOUGH_PAST, Background
from newsburst.background.saved import open_background
from newsburst.detection.presets import detector_for
from newsburst.detection.scene import Judged, Scene
from newsburst.detection.window import Window, count_window
from newsburst.model.posts import MICROSECOND, moment
from newsburst.model.settings import Settings
from newsburst.pipeline.incremental.precheck import may_burst
from newsburst.pipeline.incremental.recent import Recent

# In a window of 30 minutes: a tick every 5 s, a full look every minute, and a day of memory.
TICKS, FULL_LOOKS, MEMORY = 360, 30, 48
# A fuller window keeps its newest posts, and so becomes shorter.
MOST_POSTS = 100_000
MOST_PHRASES = 100_000
# Above this, a look costs too much to be taken between the full ones.
MOST_POSTS_TO_GLANCE_AT = 10_000
FEWEST_PAST_POSTS = 50
NEVER = -(2**62)


class Look(NamedTuple):
    scene: Scene
    judged: Judged | None
    has_turned: bool = False
    """Once for each window's length, when the rejected candidates are worth keeping too."""


class Position(Struct):
    """With the recent posts and the buckets, the whole state."""

    ticked: int = NEVER
    looked: int = NEVER
    rested: int = NEVER
    """No glance is taken before this."""
    turned: int = NEVER
    """The end of the last window that became a bucket."""
    floor: int = NEVER
    """Earlier posts have been dropped."""
    unseen: int | None = None
    """The earliest post that no tick has met."""
    changed: bool = False
    """Whether posts have come since the last full look."""
    n_buckets: int = 0
    warm: bool = False


class Sliding:
    def __init__(self, settings: Settings) -> None:
        self.length = settings.window // MICROSECOND
        self.recent, self.position = Recent(), Position()
        self._settings, self._zone = settings, ZoneInfo(settings.tz)
        self._detector = detector_for(settings)
        self._anchors = open_anchors(settings.anchors) if settings.anchors else None
        self._saved = open_background(settings.background).phrases if settings.background else None
        self._forget()

    @property
    def buckets(self) -> list[Counts]:
        return [*self._background.buckets, *([self._newest] if self._newest else [])]

    def warm_up(self, now: int) -> int:
        """How long it is until the background can tell a burst, at the least."""
        if self._saved or self.position.warm:
            return 0
        if self._is_outdated(now) or now == NEVER:
            return (ENOUGH_PAST + 1) * self.length
        turns = max(ENOUGH_PAST + 1 - len(self.buckets), 1)
        return max(self.position.turned + turns * self.length - now, self.length // FULL_LOOKS)

    def learn(self, bucket: Counts) -> None:
        """The newest bucket waits outside the background, as long as the window overlaps it."""
        if self._newest:
            self._background.add(self._newest)
        self._newest: Counts | None = bucket

    def add(self, posts: pl.DataFrame) -> pl.DataFrame:
        """Gives the posts that are no repeats."""
        fresh, position = self.recent.add(posts), self.position
        if len(fresh):
            first = fresh["time"].to_physical()[0]
            position.unseen = first if position.unseen is None else min(first, position.unseen)
            position.changed = True
        return fresh

    def advance(self, now: int) -> Iterator[Look]:
        """The looks that are due by `now`. They depend on the posts' times, not on how these were batched."""
        position, recent, tick = self.position, self.recent, self.length // TICKS
        while position.unseen is not None:
            end = (max(position.unseen, position.ticked) // tick + 1) * tick
            if end > now:
                break
            if self._is_outdated(end):
                self._forget()
                position.warm, position.turned = False, position.unseen
            first_new, stop = recent.row_at(position.unseen), recent.row_at(end)
            position.ticked = end
            position.unseen = int(recent.times[stop]) if stop < len(recent.times) else None
            is_due = end - position.looked >= self.length // FULL_LOOKS
            if is_due or stop - recent.row_at(position.looked) >= MOST_POSTS // 4:
                position.looked = end
                yield from self._look(end)
            elif end >= position.rested and self._is_awake(end) and self._may_burst(end, first_new):
                scene = self._scene(self._count(end))
                judged = self._detector.run(scene)
                n_kept = len(judged.kept) if judged else 0
                # Amid a big story every post passes the precheck, and each burst adds to the cost.
                position.rested = end + n_kept * tick
                if n_kept:
                    yield Look(scene, judged)
        start, first, _ = self._extent(now + 1)
        position.floor = max(position.floor, start)
        recent.drop_first(first)

    def flush(self, now: int) -> Iterator[Look]:
        """A full look that includes the newest post, for a stream that has paused or ended."""
        if self.position.changed and not self._is_outdated(now):
            yield from self._look(now + 1)

    def scene_of(self, posts: pl.DataFrame) -> Scene:
        """Any posts in time order, against the present background."""
        first, last = posts["time"].to_physical()[[0, -1]]
        return self._scene(
            count_window(self.moment(first), self.moment(last + 1), posts, self._settings.lang)
        )

    def _look(self, end: int) -> Iterator[Look]:
        position = self.position
        position.changed = self.recent.row_at(end) < len(self.recent.times)
        start, first, stop = self._extent(end)
        has_turned = start >= position.turned
        if first == stop or not (has_turned or self._is_awake(end)):
            return
        window = self._count(end)
        if has_turned:
            self.learn(window.counts.pruned(SOURCES, MOST_PHRASES))
            position.turned, position.n_buckets = end, position.n_buckets + 1
            past = [int(bucket.totals[ALL_POSTS]) for bucket in self._background.buckets]
            # A few stray posts from long ago also fill buckets, but teach nothing.
            is_enough = sum(past) >= max(2 * (stop - first), FEWEST_PAST_POSTS)
            position.warm |= len(past) >= ENOUGH_PAST and is_enough
        if self._is_awake(end):
            scene = self._scene(window)
            yield Look(scene, self._detector.run(scene), has_turned)

    def _is_outdated(self, now: int) -> bool:
        return now - self.position.ticked > MEMORY * self.length

    def _is_awake(self, end: int) -> bool:
        since = self._settings.since
        return not self.warm_up(end) and not (since and self.moment(end) < since)

    def _may_burst(self, end: int, first_new: int) -> bool:
        _, first, stop = self._extent(end)
        return 0 < stop - first <= MOST_POSTS_TO_GLANCE_AT and may_burst(
            self.recent.tokens(first, stop), min(max(first_new, first), stop) - first, self._background
        )

    def _extent(self, end: int) -> tuple[int, int, int]:
        """The start of the window that ends there, its first row and the row after its last."""
        start, stop = end - self.length, self.recent.row_at(end)
        first = self.recent.row_at(start)
        if stop - first >= MOST_POSTS:
            return int(self.recent.times[stop - MOST_POSTS]), stop - MOST_POSTS, stop
        return start, first, stop

    def _count(self, end: int) -> Window:
        start, first, stop = self._extent(end)
        tokens = self.recent.tokens(first, stop)
        posts = self.recent.posts.slice(first, stop - first)
        return count_window(self.moment(start), self.moment(end), posts, self._settings.lang, tokens)

    def _scene(self, window: Window) -> Scene:
        return Scene(window, self._background.past(window.counts), self._anchors)

    def _forget(self) -> None:
        self._background, self._newest = Background(self._saved, MEMORY), None

    def moment(self, time: int) -> datetime:
        return moment(time, self._zone)
