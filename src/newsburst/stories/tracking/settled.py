"""What a sliding window's earlier looks have dealt with, so that a look reads only around its new posts."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from newsburst.detection.sparse import Rows
from newsburst.kernels import Bools, Ints
from newsburst.stories.measuring.belonging import NONE


class Settled(NamedTuple):
    """Candidates."""

    placed: Set[int] = frozenset()
    """They are one story's, and bring nothing new."""
    waiting: Set[int] = frozenset()
    """Lone reports that make no story so far."""


NOTHING_SETTLED = Settled()


def settled_among(posts: Rows, owners: Ints, is_open: Bools, is_waiting: Bools) -> Settled:
    """By post: `owners` is its story, and `is_open` whether it still calls for reading if it has none."""
    sizes, rows = posts.sizes, posts.columns[: posts.offsets[-1]]
    candidates, is_owned = np.repeat(np.arange(len(sizes)), sizes), owners[rows] != NONE

    def count(is_counted: Bools) -> Ints:
        return np.bincount(candidates[is_counted], minlength=len(sizes))

    homes = np.full(len(sizes), NONE)
    np.maximum.at(homes, candidates, owners[rows])
    is_astray = np.where(is_owned, owners[rows] != homes[candidates], is_open[rows])
    are_placed = (count(is_astray) == 0) & (2 * count(is_owned) >= sizes)
    are_waiting = count(is_waiting[rows]) == sizes
    return Settled(set(np.flatnonzero(are_placed).tolist()), set(np.flatnonzero(are_waiting).tolist()))
