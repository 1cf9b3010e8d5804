"""A bounded stretch of the past, learnt from the stream as it goes by."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from newsburst.background.counts import Counts, Past
from newsburst.kernels import Hashes, Ints, kernel
from newsburst.text.slots import empty_slots, look_up, slot_of

# All in windows that hold a post.
MEMORY = 28
RECENT = 3
ENOUGH_PAST = 3
BORROWED = 6

Item = TypeVar("Item")
Saved = Callable[[Hashes], Counts]


class Background:
    """The sums of the last `memory` buckets and of the last RECENT, on top of a saved background if any."""

    def __init__(self, saved: Saved | None = None, memory: int = MEMORY) -> None:
        self.buckets: deque[Counts] = deque()
        """The whole state: adding these to a new background restores it."""
        self._saved = saved
        self._spans = memory, RECENT
        self._rows: deque[Ints] = deque()
        self._slots = empty_slots(0)
        self._slot_rows = np.zeros(len(self._slots), np.int32)
        self._sums = [np.zeros((0, 0), np.int64)] * 2
        self._used = 0
        self._totals: list[Ints] = []

    def add(self, bucket: Counts) -> None:
        self.buckets.append(bucket)
        if self._used + len(bucket.keys) >= len(self._sums[0]):
            self._rebuild()
        else:
            self._count(bucket)
        if len(self.buckets) > self._spans[0]:
            self.buckets.popleft()
            self._rows.popleft()
        totals = np.array([one.totals for one in self.buckets])
        self._totals = [totals[-span:].sum(axis=0) for span in self._spans]

    def past(self, now: Counts) -> Past:
        """What is known of the phrases in `now`."""
        rows = look_up(self._slots, self._slot_rows, now.keys)
        whole, recent = _gather(self._sums[0], rows, now.values.shape[1]), _gather(self._sums[1], rows, 1)
        totals, recent_totals = self._totals or [0 * now.totals] * 2
        past = Counts(now.keys, whole, totals)
        if self._saved:
            saved = self._saved(now.keys)
            past = Counts(now.keys, past.values + saved.values, past.totals + saved.totals)
        return Past(past, Counts(now.keys, recent, recent_totals))

    def _count(self, bucket: Counts) -> None:
        rows, self._used = _place(self._slots, self._slot_rows, bucket.keys, self._used)
        self._rows.append(rows)
        for sums, span in zip(self._sums, self._spans, strict=True):
            _accumulate(sums, rows, bucket.values, 1)
            if (expired := len(self._rows) - 1 - span) >= 0:
                _accumulate(sums, self._rows[expired], self.buckets[expired].values, -1)

    def _rebuild(self) -> None:
        """Make room, and forget the phrases that no bucket holds any more."""
        is_held = np.zeros(self._used + 1, np.bool_)
        for rows in self._rows:
            is_held[rows] = True
        capacity = 1 + 2 * int(is_held.sum()) + 4 * len(self.buckets[-1].keys)
        self._slots = empty_slots(capacity)
        self._slot_rows = np.zeros(len(self._slots), np.int32)
        self._sums = [
            np.zeros((capacity, width), np.int64) for width in (self.buckets[-1].values.shape[1], 1)
        ]
        self._rows.clear()
        self._used = 0
        for bucket in self.buckets:
            self._count(bucket)


def with_past(
    items: Iterable[Item], counts_of: Callable[[Item], Counts], column: int, borrow: bool
) -> Iterator[tuple[Item, Past]]:
    """Each window of a batch run with its past. The first few, which have too little, may borrow later ones.

    A large window is remembered only by its rows that are largest in `column`.
    """
    items = iter(items)
    opening = deque(islice(items, BORROWED + 1 if borrow else 0))
    lent = [counts_of(item).pruned(column) for item in opening]
    background = Background()
    for place, item in enumerate(chain((opening.popleft() for _ in range(len(lent))), items)):
        counts = counts_of(item)
        past = background.past(counts)
        if place < min(ENOUGH_PAST, len(lent)):
            others = Background()
            for other in lent[:place] + lent[place + 1 :]:
                others.add(other)
            past = Past(others.past(counts).whole, past.recent)
        yield item, past
        background.add(counts.pruned(column))


@kernel
def _place(slots: Hashes, slot_rows: Ints, keys: Hashes, used: int) -> tuple[Ints, int]:
    """Each key's row. Rows start at 1, so that an empty slot leads to none."""
    rows = np.empty(len(keys), np.int32)
    for i in range(len(keys)):
        slot = slot_of(slots, keys[i])
        if slots[slot] == 0:
            used += 1
            slots[slot], slot_rows[slot] = keys[i], used
        rows[i] = slot_rows[slot]
    return rows, used


# Both go column by column: a loop that does so little keeps many reads of memory under way at once.
@kernel
def _accumulate(sums: Ints, rows: Ints, values: Ints, sign: int) -> None:
    for column in range(sums.shape[1]):
        for i in range(len(rows)):
            sums[np.uint32(rows[i]), column] += sign * values[i, column]


@kernel
def _gather(sums: Ints, rows: Ints, width: int) -> Ints:
    found = np.zeros((len(rows), width), np.int64)
    for column in range(sums.shape[1]):
        for i in range(len(rows)):
            found[i, column] = sums[np.uint32(rows[i]), column]
    return found
