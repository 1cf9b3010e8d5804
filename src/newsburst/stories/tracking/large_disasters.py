"""What is plainly part of a large natural disaster. The labels hold too few such cases to teach it."""

from math import log1p

import numpy as np

from newsburst.frames.labels import MANMADE, NATURAL
from newsburst.frames.posts.tallies import CLASS
from newsburst.kernels import Bools, Floats, Ints
from newsburst.stories.measuring.likeness import FEATURES
from newsburst.stories.tracking.groups import Group

LEAST_TEXTS, LONGEST_PAUSE_IN_DAYS = 20, 2
SLIGHT = 0.1


def are_parts(groups: list[Group], pairs: Ints, features: Floats) -> Bools:
    """By pair, whether the smaller names the larger's kind and country in its days, and no other region."""
    feature = dict(zip(FEATURES, features.T, strict=True))
    is_part: Bools = (
        (feature["texts_larger"] >= log1p(LEAST_TEXTS))
        & (feature["pause"] <= log1p(LONGEST_PAUSE_IN_DAYS))
        & (feature["kind_agrees"] > feature["kind_differs"])
        & (feature["country_agrees"] > feature["country_differs"] / SLIGHT)
        & (feature["region_differs"] < SLIGHT)
    )
    for pair in np.flatnonzero(is_part).tolist():
        larger = groups[pairs[pair, 1]]
        is_part[pair] = larger.is_disaster and larger.tally[CLASS, NATURAL] > larger.tally[CLASS, MANMADE]
    return is_part
