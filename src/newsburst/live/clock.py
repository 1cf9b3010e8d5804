"""Stream time, which follows the posts but not those with a wrong date."""

import time

import numpy as np
import polars as pl
from msgspec import Struct

from newsburst.kernels import Bytes, Ints, kernel
from newsburst.model.posts import times_of
from newsburst.pipeline.incremental.sliding import NEVER
from newsburst.sources.tally import Tally

ON_TIME, LATE, FUTURE = range(3)
MINUTE = 60_000_000
# A leap of n minutes is believed when n more posts follow it, and refuted when a few in a row go back.
FIRST_WITNESSES, MOST_WITNESSES, OBJECTORS = 5, 100, 3
WALL_SLACK = 5 * MINUTE
# A wrong month or year would cost the background, so such a leap needs a day's posts, or very many.
DAY, GREAT_LEAP, MOST_HELD = 1440 * MINUTE, 27 * 1440 * MINUTE, 10_000


class Clock(Struct):
    now: int = NEVER
    moved: float = 0
    """When, by the wall clock. A stream may leap by as much as it has kept us waiting."""
    backers: int = MOST_HELD
    """The posts that it has let pass. While they are few, they may be the ones with the wrong date."""

    def is_outvoted(self, waiting: pl.DataFrame) -> bool:
        """Whether the posts that wait show that it was set by wrong dates, and has to begin again."""
        times = times_of(waiting)
        return bool(_run_before(times, self.now - GREAT_LEAP) >= max(self.backers, MOST_WITNESSES))

    def admit(
        self, posts: pl.DataFrame, slack: int, floor: int, final: bool, tally: Tally
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Of posts in order of arrival, those within `slack` of the clock, and those that must wait.

        Posts wait behind a leap until there are enough to judge it, unless these are `final`.
        """
        wall = time.time()
        trusted = self.now + round((wall - self.moved) * 1e6) if self.now != NEVER else NEVER
        times = times_of(posts)
        backers, latest = self.backers if self.now != NEVER else 0, round(wall * 1e6) + WALL_SLACK
        verdicts, now = _follow(times, self.now, trusted, slack, floor, latest, backers, final)
        self.backers = backers + int((verdicts == ON_TIME).sum())
        if now > self.now:
            self.now, self.moved = int(now), wall
        judged, waiting = posts[: len(verdicts)], posts[len(verdicts) :]
        for reason, verdict in (("late", LATE), ("future-dated", FUTURE)):
            if count := int((verdicts == verdict).sum()):
                tally.skipped[reason] += count
        return judged.filter(verdicts == ON_TIME) if verdicts.any() else judged, waiting


@kernel
def _follow(
    times: Ints, now: int, trusted: int, slack: int, floor: int, latest: int, backers: int, final: bool
) -> tuple[Bytes, int]:
    verdicts = np.zeros(len(times), np.uint8)
    for post, own in enumerate(times):
        if own > latest:
            verdicts[post] = FUTURE
        elif own < max(now - slack, floor):
            # A clock that agrees with the wall clock is not wrong.
            if backers < MOST_HELD and now < latest - GREAT_LEAP:
                run = _run_before(times[post:], now - GREAT_LEAP)
                if run >= max(backers, MOST_WITNESSES) or (post + run == len(times) and not final):
                    return verdicts[:post], now
            verdicts[post] = LATE
        elif own <= max(now, trusted) + MINUTE:
            now = max(now, own)
        else:
            is_decided, objected = _verdict(times[post + 1 :], own, now, slack, latest)
            if not (is_decided or final):
                return verdicts[:post], now
            if objected == NEVER:
                now = own
            elif own > objected + slack:
                verdicts[post] = FUTURE
        backers += verdicts[post] == ON_TIME
    return verdicts, now


@kernel
def _verdict(later: Ints, own: int, now: int, slack: int, latest: int) -> tuple[bool, int]:
    """Whether the `later` posts decide on a leap to `own`, and the time of the last if that objects."""
    wanted = FIRST_WITNESSES if now == NEVER else min((own - now) // MINUTE + 1, MOST_WITNESSES)
    is_great = now != NEVER and now + GREAT_LEAP < own < latest - GREAT_LEAP
    witnesses, objectors, objected = 0, 0, NEVER
    for other in later:
        if now - slack <= other < own - MINUTE:
            objectors, objected = objectors + 1, other
            if objectors == OBJECTORS:
                return True, objected
        elif own - MINUTE <= other <= latest:
            witnesses, objectors, objected = witnesses + 1, 0, NEVER
            if witnesses >= (MOST_HELD if is_great and other < own + DAY else wanted):
                return True, NEVER
    return False, objected


@kernel
def _run_before(times: Ints, limit: int) -> int:
    """How many of the leading times are before the limit."""
    for post, own in enumerate(times):
        if own >= limit:
            return post
    return len(times)
