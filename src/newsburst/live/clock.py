"""Stream time, which follows the posts but not those with a wrong date."""

import time

import numpy as np
import polars as pl
from msgspec import Struct

from newsburst.kernels import Bytes, Ints, kernel
from newsburst.pipeline.incremental.sliding import NEVER
from newsburst.sources.tally import Tally

ON_TIME, LATE, FUTURE = range(3)
MINUTE = 60_000_000
# A leap of n minutes is believed when n more posts follow it, and refuted when a few in a row go back.
FIRST_WITNESSES, MOST_WITNESSES, OBJECTORS = 5, 100, 3
WALL_SLACK = 5 * MINUTE


class Clock(Struct):
    now: int = NEVER
    moved: float = 0
    """When, by the wall clock. A stream may leap by as much as it has kept us waiting."""

    def admit(
        self, posts: pl.DataFrame, slack: int, floor: int, final: bool, tally: Tally
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Of posts in order of arrival, those within `slack` of the clock, and those that must wait.

        Posts wait behind a leap until there are enough to judge it, unless these are `final`.
        """
        wall = time.time()
        trusted = self.now + round((wall - self.moved) * 1e6) if self.now != NEVER else NEVER
        times = posts["time"].to_physical().to_numpy(writable=True)
        verdicts, now = _follow(times, self.now, trusted, slack, floor, round(wall * 1e6) + WALL_SLACK, final)
        if now > self.now:
            self.now, self.moved = int(now), wall
        judged, waiting = posts[: len(verdicts)], posts[len(verdicts) :]
        for reason, verdict in (("late", LATE), ("future-dated", FUTURE)):
            if count := int((verdicts == verdict).sum()):
                tally.skipped[reason] += count
        return judged.filter(verdicts == ON_TIME) if verdicts.any() else judged, waiting


@kernel
def _follow(
    times: Ints, now: int, trusted: int, slack: int, floor: int, latest: int, final: bool
) -> tuple[Bytes, int]:
    verdicts = np.zeros(len(times), np.uint8)
    for post, own in enumerate(times):
        if own > latest:
            verdicts[post] = FUTURE
        elif own < max(now - slack, floor):
            verdicts[post] = LATE
        elif own <= max(now, trusted) + MINUTE:
            now = max(now, own)
        else:
            wanted = FIRST_WITNESSES if now == NEVER else min((own - now) // MINUTE + 1, MOST_WITNESSES)
            objectors, objected = 0, own
            for other in times[post + 1 :]:
                if now - slack <= other < own - MINUTE:
                    objectors, objected = objectors + 1, other
                elif own - MINUTE <= other <= latest:
                    objectors, wanted = 0, wanted - 1
                if objectors == OBJECTORS or not wanted:
                    break
            if wanted and objectors < OBJECTORS and not final:
                return verdicts[:post], now
            if not objectors:
                now = own
            elif own > objected + slack:
                verdicts[post] = FUTURE
    return verdicts, now
