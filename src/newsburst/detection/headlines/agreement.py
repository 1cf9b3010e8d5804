"""How far a sentence says what the other posts of its group say, and what they said last."""

import numpy as np

from newsburst.detection.headlines.sentences import Sentences
from newsburst.detection.sparse import Rows
from newsburst.detection.window import Window
from newsburst.kernels import Bools, Bytes, Floats, Ints, inline, kernel, subroutine
from newsburst.text.tokens import NUMBER
from newsburst.text.vectors.table import DIMENSIONS, Directions

# The first N_RELATIVE are shares of the group's best.
AGREEMENT = {
    "shared": 1, "core": 1, "lasting": 1, "central": 1, "at the peak": 1,
    "precise": 1, "typical": 1, "late": 0, "age": -1, "too early": -1,
    "preview": -1, "old preview": -1, "dropped figure": -1, "copy": -1, "posts": 0,
}  # fmt: skip
N_AGREEMENT, N_RELATIVE = len(AGREEMENT), 5
COPY, LEAST_SAY, HOUR = 0.1, 0.05, 3.6e9
# In hours. The posts that come this soon after one are of its wave, and later ones may have overtaken it.
WAVE = 8
# The columns of a word's tally: its posts, the same with more weight on later ones, the last of them,
# and the posts with any figure up to that one.
USES, LATE_USES, LAST_USE, FIGURES_BY_THEN = range(4)


def agreement_of(
    window: Window, directions: Directions, groups: Rows, sentences: Sentences, news: Floats, ahead: Floats
) -> Floats:
    """A post has a say as far as a sentence of it reads like `news`, so reactions do not outvote reports.

    `ahead` is the chance that each sentence tells of what is yet to come.
    """
    tokens, weights = window.tokens, np.zeros(len(window.times))
    np.maximum.at(weights, sentences.posts, news + LEAST_SAY)
    weights *= np.where(window.is_original, 1, COPY)
    return _agreement(
        tokens.offsets, tokens.flags, window.phrases.at[0], window.is_content, directions,
        weights, window.originals, window.times, groups, sentences, ahead,
    )  # fmt: skip


@kernel
def _agreement(
    offsets: Ints, flags: Bytes, words: Ints, is_content: Bools, directions: Directions,
    weights: Floats, originals: Ints, times: Ints, groups: Rows, sentences: Sentences, ahead: Floats,
) -> Floats:  # fmt: skip
    features = np.empty((len(sentences.posts), N_AGREEMENT), np.float32)
    # These serve all groups, as each uses few of a window's words.
    tally, used = np.zeros((len(is_content), 4)), np.empty(len(is_content), np.int32)
    seen, vector = np.zeros(len(is_content), np.int64), np.empty(DIMENSIONS, np.float32)
    for group in range(len(groups.offsets) - 1):
        posts = groups.columns[groups.offsets[group] : groups.offsets[group + 1]]
        n_used, total, late_total, figures = _count(
            offsets, flags, words, is_content, weights, posts, tally, used
        )
        centre = np.zeros(DIMENSIONS, np.float32)
        for word in used[:n_used]:
            _add(centre, directions[word], np.float32(tally[word, USES] / total))
        reach, hours = np.sqrt(_dot(centre, centre) + 1), (times[posts] - times[posts[0]]) / HOUR

        first, stop = sentences.offsets[group], sentences.offsets[group + 1]
        outcomes = 0.0
        for at in range(stop - 1, first - 1, -1):
            post, vector[:] = sentences.posts[at], 0
            rank, original = np.searchsorted(posts, post), np.searchsorted(posts, originals[post])
            is_copy = original < rank and posts[original] == originals[post]
            # A text does not vouch for itself.
            weight = weights[post] + is_copy * weights[originals[post]]
            late, after = (rank + 1) / len(posts), np.searchsorted(hours, hours[rank] + WAVE) / len(posts)
            wave = after - np.searchsorted(hours, hours[rank] - WAVE / 2) / len(posts)
            late_weight = min(weight * late**2, late_total)
            shared = core = lasting = size = dropped = 0.0
            for token in range(sentences.firsts[at], sentences.stops[at]):
                word = words[token]
                if is_content[word] and seen[word] != at + 1:
                    share = max(tally[word, USES] - weight, 0) / (total - weight + COPY)
                    seen[word], size, shared, core = at + 1, size + 1, shared + share, core + share**2
                    lasting += max(tally[word, LATE_USES] - late_weight, 0) / (
                        late_total - late_weight + COPY
                    )
                    _add(vector, directions[word], np.float32(1))
                    if flags[token] & NUMBER:
                        dropped = max(dropped, (figures - tally[word, FIGURES_BY_THEN]) / (figures + 1))
            typical = _dot(vector, centre) / np.sqrt(_dot(vector, vector) + 1) / reach
            values = (
                shared, core, lasting, max(typical, 0.0), wave, 2 * shared / (size + 1), 2 * typical,
                late, np.log1p(hours[-1] - hours[rank]) / 3, 2 - 2 * after,
                2.0 * ahead[at], 2 * ahead[at] * outcomes / (outcomes + 1), 2 * dropped,
                1.0 * is_copy, np.log(min(len(posts), 40)) / 2,
            )  # fmt: skip
            for column in range(N_AGREEMENT):
                features[at, column] = values[column]
            if sentences.firsts[at] == offsets[post] and not sentences.is_pair[at]:
                outcomes += weight * (1 - ahead[at])

        _relate(features[first:stop])
        for word in used[:n_used]:
            tally[word] = 0
    return features


@subroutine
def _count(
    offsets: Ints, flags: Bytes, words: Ints, is_content: Bools, weights: Floats, posts: Ints,
    tally: Floats, used: Ints,
) -> tuple[int, float, float, float]:  # fmt: skip
    """Fill `tally`, and list its words in `used`. Gives their number, and the posts' total of each column."""
    n_used, total, late_total, figures = 0, 0.0, 0.0, 0.0
    for rank, post in enumerate(posts):
        weight, has_figure = weights[post], False
        for flag in flags[offsets[post] : offsets[post + 1]]:
            has_figure |= flag & NUMBER != 0
        late_weight = weight * ((rank + 1) / len(posts)) ** 2
        total, late_total, figures = total + weight, late_total + late_weight, figures + weight * has_figure
        for word in words[offsets[post] : offsets[post + 1]]:
            if is_content[word] and tally[word, LAST_USE] <= rank:
                if not tally[word, LAST_USE]:
                    used[n_used], n_used = word, n_used + 1
                tally[word, USES] += weight
                tally[word, LATE_USES] += late_weight
                tally[word, FIGURES_BY_THEN], tally[word, LAST_USE] = figures, rank + 1
    return n_used, total, late_total, figures


@subroutine
def _relate(features: Floats) -> None:
    for column in range(N_RELATIVE):
        most = 0.0
        for own in features:
            most = max(most, own[column])
        for own in features:
            own[column] = 2 * (own[column] + 0.1) / (most + 0.1)


@inline
def _add(vector: Floats, direction: Directions, weight: np.float32) -> None:
    for axis in range(DIMENSIONS):
        vector[axis] += np.float32(direction[axis]) * weight


@inline
def _dot(one: Floats, other: Floats) -> float:
    total = 0.0
    for axis in range(DIMENSIONS):
        total += one[axis] * other[axis]
    return total
