"""Grouping bursty phrases by what their posts say, and giving each post to one group."""

import numpy as np

from newsburst.cores import across_cores
from newsburst.detection.sparse import Rows, cosines, normalised, scaled, transpose
from newsburst.kernels import Floats, Ints, kernel

POST_NEAR = 0.2
# Weights in a centre of length 1.
KEY_WORD = 0.15
SURE_POSTS = 12
BEATS = 48
TIMING = 5.0


@kernel
def average_link(similarity: Floats, weights: Floats, least: float) -> Ints:
    """Merge the most alike groups until none are `least` alike; gives groups numbered by their first member.

    Follows chains of nearest neighbours, so the work is quadratic. Overwrites both arrays.
    """
    n = len(weights)
    parents, is_open, chain = np.arange(n), np.ones(n, np.bool_), np.empty(n + 1, np.int64)
    for start in range(n):
        while is_open[start]:
            chain[0], depth = start, 1
            while depth:
                one = chain[depth - 1]
                nearest = chain[depth - 2] if depth > 1 else -1
                best = similarity[one, nearest] if depth > 1 else least
                for other in range(n):
                    if similarity[one, other] > best and is_open[other] and other != one:
                        best, nearest = similarity[one, other], other
                if nearest < 0:
                    is_open[one], depth = False, depth - 1
                elif depth > 1 and nearest == chain[depth - 2]:
                    kept, gone = min(one, nearest), max(one, nearest)
                    share = weights[gone] / (weights[kept] + weights[gone])
                    for other in range(n):
                        similarity[kept, other] += share * (similarity[gone, other] - similarity[kept, other])
                        similarity[other, kept] = similarity[kept, other]
                    weights[kept] += weights[gone]
                    parents[gone], is_open[gone], depth = kept, False, depth - 2
                else:
                    chain[depth], depth = nearest, depth + 1
    groups, count = np.empty(n, np.int32), 0
    for member in range(n):
        groups[member] = count if parents[member] == member else groups[parents[member]]
        count += parents[member] == member
    return groups


def nearest_groups(vectors: Rows, holders: Rows, groups: Ints, centres: Rows) -> Ints:
    """For each post, the group whose centre is nearest, or -1 if none is near.

    A post can join a group if it holds one of its phrases or two of its key words.
    """
    n_posts, by_word = len(vectors.offsets) - 1, transpose(centres)
    nearest, shared = np.empty(n_posts, np.int32), np.zeros(n_posts, np.int32)
    across_cores(
        lambda part: _find(
            vectors.part(part), holders.part(part), groups, by_word, nearest[part], shared[part]
        ),
        n_posts,
    )
    _drop_false_starts(nearest, shared, by_word.width)
    return nearest


@kernel
def _find(vectors: Rows, holders: Rows, groups: Ints, by_word: Rows, nearest: Ints, shared: Ints) -> None:
    """Fills in each post's `nearest` group, and how many of its key words are `shared`."""
    dots, key_words = np.zeros(by_word.width, np.float32), np.zeros(by_word.width, np.int32)
    held_by, touched = np.zeros(by_word.width, np.int64), np.empty(by_word.width + 1, np.int32)
    for post in range(len(nearest)):
        for entry in range(holders.offsets[post], holders.offsets[post + 1]):
            held_by[groups[holders.columns[entry]]] = post + 1
        n_touched = 0
        for entry in range(vectors.offsets[post], vectors.offsets[post + 1]):
            word = vectors.columns[entry]
            for other in range(by_word.offsets[word], by_word.offsets[word + 1]):
                touched[n_touched] = group = by_word.columns[other]
                n_touched += dots[group] == 0
                dots[group] += vectors.values[entry] * by_word.values[other]
                key_words[group] += by_word.values[other] > KEY_WORD
        nearest[post], nearness = -1, POST_NEAR
        for group in touched[:n_touched]:
            if dots[group] > nearness and (held_by[group] == post + 1 or key_words[group] >= 2):
                nearest[post], nearness, shared[post] = group, dots[group], key_words[group]
            dots[group], key_words[group] = 0, 0


@kernel
def _drop_false_starts(groups: Ints, key_words: Ints, n_groups: int) -> None:
    """Earlier chatter that shares one word with a large event must not pass for its first report."""
    sure, has_begun = np.zeros(n_groups + 1, np.int64), np.zeros(n_groups + 1, np.bool_)
    for post, group in enumerate(groups):
        sure[group] += key_words[post] >= 2
    for post, group in enumerate(groups):
        has_begun[group] |= key_words[post] >= 2 or sure[group] < SURE_POSTS
        groups[post] = group if has_begun[group] else -1


@kernel
def flattened(centres: Rows, power: float, faint: float) -> Rows:
    """Centres of length 1 without their faint words. A power under 1 evens out the others."""
    values = np.zeros(len(centres.values), np.float32)
    for entry in range(len(values)):
        if centres.values[entry] > faint:
            values[entry] = centres.values[entry] ** power
    rows = Rows(centres.offsets, centres.columns, values, centres.width)
    return normalised(scaled(rows, np.ones(centres.width, np.float32)))


@kernel
def rhythms(posts: Rows) -> Rows:
    """When each group's posts come, against a steady stream. Time counts posts, so nights are short."""
    n_groups = len(posts.offsets) - 1
    columns, values = np.empty(n_groups * BEATS, np.int32), np.zeros(n_groups * BEATS, np.float32)
    for group in range(n_groups):
        own = values[group * BEATS : (group + 1) * BEATS]
        for post in posts.columns[posts.offsets[group] : posts.offsets[group + 1]]:
            beat = int(np.int64(post) * BEATS // posts.width)
            for near in range(max(beat - 1, 0), min(beat + 2, BEATS)):
                own[near] += 1 if near == beat else 0.5
        mean = 1e-6
        for beat in range(BEATS):
            own[beat], columns[group * BEATS + beat] = np.sqrt(own[beat]), beat
            mean += own[beat] / BEATS
        for beat in range(BEATS):
            own[beat] -= mean
    return Rows(np.arange(n_groups + 1) * BEATS, columns, values, BEATS)


def likeness(centres: Rows, posts: Rows) -> Floats:
    """How surely two groups are one happening: by their wording, the more so if they peak together."""
    timing = np.maximum(cosines(rhythms(posts)), 0) ** 2
    result: Floats = cosines(flattened(centres, 0.5, 0.005)) * (1 + TIMING * timing)
    return result
