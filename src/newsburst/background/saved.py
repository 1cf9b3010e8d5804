"""The counts of a past corpus (eq. 12 and 14), as `newsburst background` saves them."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

import numpy as np
from msgspec import Struct, ValidationError, convert

from newsburst.background.counts import USES, WINDOWS, Counts
from newsburst.background.table import FileName, SavedTable, describe, open_table
from newsburst.kernels import Bools, Hashes, Ints
from newsburst.model.errors import NewsburstError

KIND = "background"
# A row holds a phrase's history as a segment, then its counts.
HISTORY_COLUMNS, PHRASE_COLUMNS = slice(0, WINDOWS + 1), slice(WINDOWS + 1, None)
# Short of 1, so that a few posts that came late do not make a window another one.
SAME_POSTS = 0.9


class Contents(Struct):
    window: timedelta
    tz: str
    totals: list[int]
    windows: int
    spans: list[tuple[int, int]]
    """The first and last microsecond of the posts counted in each window, ascending."""


@dataclass(frozen=True)
class SavedBackground:
    table: SavedTable
    contents: Contents

    def phrases(self, keys: Hashes) -> Counts:
        return Counts(keys, self.table.lookup(keys)[:, PHRASE_COLUMNS], np.array(self.contents.totals))

    def history(self, keys: Hashes) -> Counts:
        return Counts(keys, self.table.lookup(keys)[:, HISTORY_COLUMNS], np.array([self.contents.windows]))

    def covers(self, times: Ints) -> Bools:
        """Whether each time falls among posts that were counted."""
        firsts, lasts = self._spans
        before = np.searchsorted(firsts, times, side="right") - 1
        covered: Bools = (before >= 0) & (times <= lasts[before])
        return covered

    def holds(self, times: Ints, words: Counts) -> bool:
        """Whether a window's own posts were counted, and not just others from the same days."""
        if self.covers(times).mean() < SAME_POSTS:
            return False
        found = self.phrases(words.keys).values[:, USES] >= words.values[:, USES]
        return bool(found.sum() >= SAME_POSTS * len(found))

    @cached_property
    def _spans(self) -> Ints:
        return np.array(self.contents.spans, np.int64).T.copy()


def open_background(location: FileName) -> SavedBackground:
    table = open_table(location, KIND)
    try:
        return SavedBackground(table, convert(table.header.meta, Contents))
    except ValidationError:
        raise NewsburstError(
            f"{describe(location)} is damaged; make it again with `newsburst {KIND}`."
        ) from None


def without(saved: Counts, own: Counts) -> Counts:
    """A phrase could never burst against a background that holds its burst."""
    return Counts(
        saved.keys, np.maximum(saved.values - own.values, 0), np.maximum(saved.totals - own.totals, 0)
    )
