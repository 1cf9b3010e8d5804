"""Additive counts by phrase: what a window gives to the background, and what it gets back."""

from typing import NamedTuple

import numpy as np

from newsburst.kernels import Hashes, Ints

# Columns of phrase counts. USES are those of eq. 12: outside hashtags, and without numbers or mentions.
# CLUES are the uses that could show a name by their capitals, and NAMED those that do.
# SQUARES sums each window's sources squared, which tells a steady phrase from one that comes in bursts.
SOURCES, USES, NAMED, CLUES, SQUARES = range(5)
# Their totals: the N of eq. 12 for one, two and three words, then all sources, their words, and posts.
ALL_SOURCES, ALL_WORDS, ALL_POSTS = range(3, 6)

# Columns of segment history (eq. 14). A share is in fixed point, so that sums are exact in any order.
SHARE, WINDOWS = range(2)
WHOLE_SHARE = 1 << 40

MOST_ROWS = 250_000


class Counts(NamedTuple):
    keys: Hashes
    values: Ints
    """One row for each key."""
    totals: Ints

    def pruned(self, column: int, most: int = MOST_ROWS) -> "Counts":
        """At most `most` rows, those that are largest in a column. Equal rows stay or go together."""
        if len(self.keys) <= most:
            return self
        ranks = self.values[:, column]
        kept = ranks > np.partition(ranks, -most - 1)[-most - 1]
        return Counts(self.keys[kept], self.values[kept], self.totals)


class Past(NamedTuple):
    """The background's counts for one window's keys, in their order. The window itself is never in them."""

    whole: Counts
    recent: Counts
    """The last few windows, with the first column only."""
