"""Grouping bursty phrases by what their posts say, and giving each post to one group."""

import numpy as np

from newsburst.detection.sparse import Rows, transpose
from newsburst.kernels import Floats, Ints, kernel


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


@kernel
def nearest_groups(vectors: Rows, holders: Rows, groups: Ints, centres: Rows) -> tuple[Ints, Floats]:
    """For each post, the nearest of the groups whose phrases it holds, or -1; and how near it is."""
    nearest, nearness = np.empty(len(vectors.offsets) - 1, np.int32), np.zeros(len(vectors.offsets) - 1)
    nearest[:] = -1
    held = np.empty(len(holders.columns), np.int32)
    for entry in range(len(held)):
        held[entry] = groups[holders.columns[entry]]
    posts = transpose(Rows(holders.offsets, held, holders.values, len(centres.offsets) - 1))
    centre = np.zeros(centres.width, np.float32)
    for group in range(len(posts.offsets) - 1):
        for entry in range(centres.offsets[group], centres.offsets[group + 1]):
            centre[centres.columns[entry]] = centres.values[entry]
        previous = -1
        for post in posts.columns[posts.offsets[group] : posts.offsets[group + 1]]:
            if post != previous:
                previous, dot = post, 0.0
                for entry in range(vectors.offsets[post], vectors.offsets[post + 1]):
                    dot += vectors.values[entry] * centre[vectors.columns[entry]]
                if dot > nearness[post]:
                    nearest[post], nearness[post] = group, dot
        for entry in range(centres.offsets[group], centres.offsets[group + 1]):
            centre[centres.columns[entry]] = 0
    return nearest, nearness
