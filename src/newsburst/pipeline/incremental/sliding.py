"""When to look at the window, and what the background learns from it."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
from msgspec import Struct

from newsburst.background.anchors import open_anchors
from newsburst.background.counts import ALL_POSTS, SOURCES, Counts
from newsburst.background.rolling import ENOUGH_PAST, Background
from newsburst.background.saved import open_background
from newsburst.detection.context import Judged, WindowContext
from newsburst.detection.presets import detector_for
from newsburst.detection.window import Window, count_window
from newsburst.kernels import Bools
from newsburst.model.posts import MICROSECOND, moment
from newsburst.model.settings import Settings
from newsburst.pipeline.incremental.precheck import may_burst, words_of
from newsburst.pipeline.incremental.recent import Recent

# In a window of 30 minutes: a tick every 5 s, a full look every minute, and a day of memory.
TICKS, FULL_LOOKS, MEMORY = 360, 30, 48
# A fuller window keeps its newest posts, and so becomes shorter.
MOST_POSTS = 100_000
MOST_PHRASES = 100_000
# A thinner one reaches back for so many, but no further than this, or than its memory.
FEWEST_POSTS, REACH = 300, 86_400_000_000
# A thin crowd gets this many full looks for that many posts, and one within so many windows at the latest.
# Glances find what starts in between.
CROWD_LOOKS, LONGEST_PAUSE = 3, 4
# So many posts show whether a stream is outlets' reports, which need no past to stand out against.
TELLING_POSTS, MOST_POSTS_OF_A_DESK = 3, 2000
# Above this, a look costs too much to be taken between the full ones.
MOST_POSTS_TO_GLANCE_AT = 10_000
# The most in a window's length. Among outlets, nearly every post has words that have just risen.
DESK_GLANCES = 6
FEWEST_PAST_POSTS = 50
NEVER = -(2**62)
Extent = tuple[int, int, int]
"""A window's start, its first row and the row after its last."""


class Look(NamedTuple):
    context: WindowContext
    judged: Judged | None
    is_glance: bool
    """Whether it comes between the full looks, for words that have risen."""
    has_turned: bool = False
    """Once for each window's length, when the rejected candidates are worth keeping too."""


class Position(Struct):
    """With the recent posts and the buckets, the whole state."""

    ticked: int = NEVER
    looked: int = NEVER
    glanced: int = NEVER
    known_words: bytes = b""
    """The sorted hashes of those that call for no glance."""
    turned: int = NEVER
    """The end of the last window that became a bucket."""
    start: int = NEVER
    """Of the last window that the tracker may have seen. No later one begins before it."""
    floor: int = NEVER
    """Earlier posts have been dropped."""
    unseen: int | None = None
    """The earliest post that no tick has met."""
    changed: bool = False
    """Whether posts have come since the last full look."""
    n_buckets: int = 0
    warm: bool = False
    is_desk: bool = False
    """Whether the last full look was at outlets. Two reports make a story there, which no glance notices."""


class Sliding:
    def __init__(self, settings: Settings) -> None:
        self.length = settings.window // MICROSECOND
        self._reach = min(MEMORY * self.length, REACH)
        self.recent, self.position = Recent(), Position()
        self.warming_until = NEVER
        """The last tick at which it could not yet tell a burst."""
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
        if not self._lacks_past or (self.position.is_desk and not self._is_outdated(now)):
            return 0
        if self._is_outdated(now) or now == NEVER:
            return (ENOUGH_PAST + 1) * self.length
        turns = max(ENOUGH_PAST + 1 - len(self.buckets), 1)
        return max(self.position.turned + turns * self.length - now, self.length // FULL_LOOKS)

    def learn(self, bucket: Counts) -> None:
        """The newest bucket waits outside the background, as long as the window overlaps it."""
        if self._newest:
            self._background.add(self._newest)
            self._n_past = sum(int(one.totals[ALL_POSTS]) for one in self._background.buckets)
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
            extent = self._extent(end)
            if self._is_due(end, extent):
                position.looked = end
                yield from self._look(end)
            elif self._is_awake(end) and self._may_burst(end, extent, first_new):
                yield from self._glance(end, extent)
            if not self._is_awake(end):
                self.warming_until = end
        start, first, _ = self._extent(now + 1, FEWEST_POSTS)
        position.floor = max(position.floor, start)
        recent.drop_first(first)

    def flush(self, now: int) -> Iterator[Look]:
        """A full look that includes the newest post, for a stream that has paused or ended."""
        if self.position.changed and not self._is_outdated(now):
            yield from self._look(now + 1)

    def overlook(self, context: WindowContext, is_known: Bools) -> None:
        """Until the next call, more of the same as these posts of a look calls for no glance."""
        is_glanced_at = len(is_known) <= MOST_POSTS_TO_GLANCE_AT
        self.position.known_words = words_of(context, is_known).tobytes() if is_glanced_at else b""

    def context_of(self, posts: pl.DataFrame) -> WindowContext:
        """Any posts in time order, against the present background."""
        first, last = posts["time"].to_physical()[[0, -1]]
        return self._context(
            count_window(self.moment(first), self.moment(last + 1), posts, self._settings.lang)
        )

    def _look(self, end: int) -> Iterator[Look]:
        position = self.position
        position.changed = self.recent.row_at(end) < len(self.recent.times)
        if self._lacks_past:
            self._check_for_desk(end)
        start, first, stop = extent = self._extent(end)
        has_turned = start >= position.turned
        if first == stop or not (has_turned or self._is_awake(end)):
            return
        window = self._count(end, extent)
        if has_turned:
            self.learn(window.counts.pruned(SOURCES, MOST_PHRASES))
            position.turned, position.n_buckets = end, position.n_buckets + 1
            # A few stray posts from long ago also fill buckets, but teach nothing.
            is_enough = self._n_past >= max(2 * (stop - first), FEWEST_PAST_POSTS)
            position.warm |= len(self._background.buckets) >= ENOUGH_PAST and is_enough
        if self._is_awake(end):
            context, position.start = self._context(window), start
            if not self._lacks_past:
                position.is_desk = context.is_desk
            yield Look(context, self._detector.run(context), False, has_turned)

    def _glance(self, end: int, extent: Extent) -> Iterator[Look]:
        context = self._context(self._count(end, extent))
        self.position.glanced, self.position.start = end, extent[0]
        if (judged := self._detector.run(context)) and judged.kept:
            yield Look(context, judged, is_glance=True)

    def _check_for_desk(self, end: int) -> None:
        """While the stream warms up, what is nearer to outlets than to chatter passes for them."""
        _, first, stop = extent = self._extent(end, FEWEST_POSTS)
        if stop - first >= TELLING_POSTS:
            is_few = stop - first <= MOST_POSTS_OF_A_DESK
            self.position.is_desk = is_few and self._context(self._count(end, extent)).strictness < 0.5

    @property
    def _lacks_past(self) -> bool:
        return not (self.position.warm or self._saved)

    def _is_due(self, end: int, extent: Extent) -> bool:
        """In a thin stream, a full look waits for enough posts, though not for long, nor past a turn."""
        start, first, stop = extent
        n_new, pause = stop - self.recent.row_at(self.position.looked), end - self.position.looked
        n_looks, longest = (FULL_LOOKS, 1) if self.position.is_desk else (CROWD_LOOKS, LONGEST_PAUSE)
        is_enough = n_new * n_looks >= min(stop - first, FEWEST_POSTS) or pause >= longest * self.length
        is_enough |= start >= self.position.turned
        return (is_enough and pause >= self.length // FULL_LOOKS) or n_new >= MOST_POSTS // 4

    def _is_outdated(self, now: int) -> bool:
        return now - self.position.ticked > MEMORY * self.length

    def _is_awake(self, end: int) -> bool:
        return not self.warm_up(end)

    def _may_burst(self, end: int, extent: Extent, first_new: int) -> bool:
        position, (_, first, stop) = self.position, extent
        last = max(position.looked, position.glanced)
        is_too_soon = position.is_desk and end - last < self.length // DESK_GLANCES
        if is_too_soon or not 0 < stop - first <= MOST_POSTS_TO_GLANCE_AT:
            return False
        first_unseen = self.recent.row_at(last)
        new, unseen = (min(max(row, first), stop) - first for row in (first_new, first_unseen))
        known = np.frombuffer(position.known_words, np.uint64)
        return may_burst(self.recent.tokens(first, stop), new, unseen, known, self._background)

    def _extent(self, end: int, fewest: int | None = None) -> Extent:
        """Of the window that ends there."""
        start, stop, times = end - self.length, self.recent.row_at(end), self.recent.times
        first = self.recent.row_at(start)
        if stop - first >= MOST_POSTS:
            return int(times[stop - MOST_POSTS]), stop - MOST_POSTS, stop
        farthest = self.recent.row_at(max(end - self._reach, self.position.start))
        earlier = max(stop - (fewest or self._fewest_posts()), farthest)
        return (int(times[earlier]), earlier, stop) if earlier < first else (start, first, stop)

    def _fewest_posts(self) -> int:
        """A burst shows only against a past that is several times the window."""
        if self._saved or self.position.is_desk:
            return FEWEST_POSTS
        return min(self._n_past // ENOUGH_PAST, FEWEST_POSTS)

    def _count(self, end: int, extent: Extent) -> Window:
        start, first, stop = extent
        tokens = self.recent.tokens(first, stop)
        posts = self.recent.posts.slice(first, stop - first)
        return count_window(self.moment(start), self.moment(end), posts, self._settings.lang, tokens)

    def _context(self, window: Window) -> WindowContext:
        return WindowContext(window, self._background.past(window.counts), self._anchors)

    def _forget(self) -> None:
        self._background, self._newest, self._n_past = Background(self._saved, MEMORY), None, 0

    def moment(self, time: int) -> datetime:
        return moment(time, self._zone)
