"""What a sliding window's earlier looks have dealt with, so that a look reads only around its new posts."""

import numpy as np

from newsburst.detection.context import Judged
from newsburst.kernels import Bools, Ints
from newsburst.stories.measuring.belonging import NONE


def settled_candidates(judged: Judged, owners: Ints, is_open: Bools, is_waiting: Bools) -> set[int]:
    """The lone ones that wait or have a story, and the kept ones that are one story's and bring nothing new.

    By post: `owners` is its story, and `is_open` whether it still calls for reading if it has none.
    """
    is_owned = owners != NONE
    posts = judged.candidates.posts
    rows, candidates = posts.columns[: posts.offsets[-1]], np.repeat(np.arange(len(posts.sizes)), posts.sizes)

    def count(is_counted: Bools) -> Ints:
        return np.bincount(candidates[is_counted], minlength=len(posts.sizes))

    homes = np.full(len(posts.sizes), NONE)
    np.maximum.at(homes, candidates, owners[rows])
    is_astray = np.where(is_owned[rows], owners[rows] != homes[candidates], is_open[rows])
    are_at_home = (count(is_astray) == 0) & (2 * count(is_owned[rows]) >= posts.sizes)
    are_met = count((is_owned | is_waiting)[rows]) == posts.sizes
    return {*(one for one in judged.kept if are_at_home[one]), *(one for one in judged.lone if are_met[one])}
