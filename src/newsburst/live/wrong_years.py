"""Telling a file's rows with a wrong year, which would take a replay's clock far past the rest."""

import time

import numpy as np

from newsburst.kernels import Ints

NEARLY_A_YEAR = 300 * 86_400_000_000
LARGEST_SHARE = 0.1


def last_right_time(times: Ints) -> float:
    """Of times in the file's order. A few that follow a year's silence are wrong if the file goes on
    without them, or if they have not come yet."""
    ordered = np.sort(times)
    for last in np.flatnonzero(np.diff(ordered) > NEARLY_A_YEAR):
        is_few = len(times) - last - 1 <= LARGEST_SHARE * len(times)
        is_enclosed = max(times[0], times[-1]) <= ordered[last]
        if (is_few and is_enclosed) or ordered[last + 1] > time.time() * 1e6:
            return int(ordered[last])
    return np.inf
