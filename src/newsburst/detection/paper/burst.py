"""Choosing a window's event segments (eq. 4 to 7)."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from newsburst.background.counts import SHARE, WHOLE_SHARE, WINDOWS
from newsburst.detection.context import WindowContext
from newsburst.detection.paper.segment import used_segments
from newsburst.detection.phrases import LONGEST
from newsburst.detection.sparse import distinct
from newsburst.kernels import Floats, Ints

# The frequency expected of a segment that no other window holds.
UNSEEN = 0.5
# Shares are stored rounded down, which must not lift a segment at its usual rate above it.
ROUNDING = 1e-9


class EventSegments(NamedTuple):
    """Event segments, heaviest first."""

    segments: Ints
    weights: Floats
    frequencies: Ints
    expected: Floats


def bursty_probability(frequencies: Ints, p: Floats, n_posts: int) -> Floats:
    """P_b of eq. 5."""
    expected, sigma = n_posts * p, np.sqrt(n_posts * p * (1 - p))
    with np.errstate(all="ignore"):
        between = 1 / (1 + np.exp(-10 * (frequencies - expected - sigma) / sigma))
    return np.select(
        [frequencies <= expected * (1 + ROUNDING), frequencies >= expected + 2 * sigma], [0.0, 1.0], between
    )


def event_segments(context: WindowContext, wikipedia_factor: bool) -> EventSegments:
    """The top √N by eq. 7, or by eq. 4 without the factor, and the single words of those that are longer."""
    assert context.history is not None
    window, history = context.window, context.history.whole.values
    phrases, n_posts = window.phrases, len(window.posts)
    used, posts = used_segments(context)
    windows = history[:, WINDOWS]
    p = np.where(windows > 0, history[:, SHARE] / WHOLE_SHARE / np.maximum(windows, 1), UNSEEN / n_posts)
    weights = bursty_probability(posts.sizes, p, n_posts) * np.log(distinct(posts, window.authors))
    if wikipedia_factor:
        weights = weights * np.exp(context.q(used))

    places = np.minimum(np.arange(LONGEST), phrases.lengths[used, None] - 1)
    words = phrases.at[0, phrases.firsts[used, None] + places]
    meaningful = window.is_content[words].any(axis=1)
    order = np.lexsort((phrases.keys[used], -weights))
    order = order[meaningful[order]]
    top = order[weights[order] > 0][: isqrt(n_posts)]
    chosen = order[np.isin(order, top) | np.isin(used[order], words[top])]
    return EventSegments(used[chosen], weights[chosen], posts.sizes[chosen], n_posts * p[chosen])
