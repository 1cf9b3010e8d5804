"""Which of a window's reports tell of one happening."""

import numpy as np

from newsburst.detection.context import WindowContext
from newsburst.detection.default.cluster import average_link
from newsburst.detection.reports.pairs import likely_pairs
from newsburst.detection.reports.sketches import without_topic
from newsburst.detection.sparse import Rows, grouped
from newsburst.kernels import Bools, Floats, Ints, kernel

LEAST_ALIKE = 0.2
MOST_SEGMENTS = 6


def group_reports(context: WindowContext, is_free: Bools) -> Rows:
    """The posts of each happening, which may be just one. A copy follows its original."""
    originals, (rows, sketches, _) = context.window.originals, context.reports
    groups, chosen = np.full(len(originals), -1, np.int32), is_free[rows]
    if chosen.any():
        if context.is_one_topic:
            sketches = without_topic(sketches, context.window, context.keywords)
        groups[rows[chosen]] = linked(*likely_pairs(sketches[chosen]), int(chosen.sum()))
    return grouped(np.where(is_free, groups[originals], np.int32(-1)), int(groups.max()) + 1)


def linked(pairs: Ints, chances: Floats, n_reports: int) -> Ints:
    """By average link, which only those need that are like some other."""
    places = np.full(n_reports, -1)
    places[pairs[chances > LEAST_ALIKE]] = 0
    paired, lone = np.flatnonzero(places == 0), np.flatnonzero(places)
    places[paired] = np.arange(len(paired))
    (ones, others), similarity = places[pairs].T, np.zeros((len(paired) + 1,) * 2, np.float32)
    similarity[ones, others] = similarity[others, ones] = chances
    places[paired] = average_link(similarity, np.ones(len(paired)), LEAST_ALIKE)
    places[lone] = places.max() + 1 + np.arange(len(lone))
    return places


@kernel
def leading_words(words: Rows, rarity: Floats, groups: Rows) -> Rows:
    """For each group, the rare words that most of its posts hold."""
    offsets = np.zeros(len(groups.offsets), np.int64)
    columns, size = np.empty(len(offsets) * MOST_SEGMENTS, np.int32), 0
    uses, used = np.zeros(words.width, np.float32), np.empty(words.width + 1, np.int32)
    for group in range(len(offsets) - 1):
        posts, n_used = groups.columns[groups.offsets[group] : groups.offsets[group + 1]], 0
        for post in posts:
            for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
                used[n_used] = word
                n_used += uses[word] == 0
                uses[word] += 1
        for place in range(min(MOST_SEGMENTS, n_used)):
            best = used[0]
            for word in used[:n_used]:
                best = word if uses[word] * rarity[word] > uses[best] * rarity[best] else best
            columns[size] = best
            size += place == 0 or uses[best] >= min(2, len(posts))
            uses[best] = 0
        for word in used[:n_used]:
            uses[word] = 0
        offsets[group + 1] = size
    return Rows(offsets, columns[:size], np.ones(size, np.float32), 0)
