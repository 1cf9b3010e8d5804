"""Grouping event segments into candidate events (eq. 8 and 9, and Jarvis-Patrick)."""

from itertools import pairwise

import numpy as np

from newsburst.detection.phrases import UNPLAIN
from newsburst.detection.sparse import Rows, column_sizes, cosines, product, scaled, transpose
from newsburst.detection.window import SUB_WINDOWS, Window
from newsburst.kernels import Bools, Floats, Ints

NEIGHBOURS = 3


def tf_idf(window: Window) -> tuple[Rows, Floats]:
    """Each post's weighted words, and each word's log(N / posts that hold it)."""
    words = np.where(window.tokens.flags & UNPLAIN, np.int32(-1), window.phrases.at[:1])
    counts = window.content_words(words, counted=True)
    holders = column_sizes(counts)
    idf = np.log(len(window.posts) / np.maximum(holders, 1)).astype(np.float32)
    return scaled(counts, idf), idf


def similarities(window: Window, holders: Rows, vectors: Rows) -> Floats:
    """Eq. 8 for each pair of segments. `holders` gives each post's segments, and `vectors` its words."""
    frequencies = column_sizes(holders)
    result = np.zeros((holders.width, holders.width))
    for first, last in pairwise(np.searchsorted(window.sub_windows, np.arange(SUB_WINDOWS + 1)).tolist()):
        posts = transpose(_between(holders, first, last))
        weights = posts.sizes / frequencies
        result += np.outer(weights, weights) * cosines(product(posts, _between(vectors, first, last)))
    return result


def mutual_neighbours(similarity: Floats) -> Bools:
    """The edges: pairs that are each among the other's nearest. Of equals, the heavier segment is nearer."""
    nearest = np.argsort(-similarity.round(6), axis=1, kind="stable")[:, :NEIGHBOURS]
    near = np.zeros(similarity.shape, bool)
    np.put_along_axis(near, nearest, True, axis=1)
    edges: Bools = near & near.T & (similarity > 0)
    return edges


def components(edges: Bools) -> Ints:
    """Each segment's candidate, numbered by heaviest segment, or -1 for a segment without an edge."""
    from scipy.sparse.csgraph import connected_components

    linked = np.flatnonzero(edges.any(axis=1))
    clusters = np.full(len(edges), -1, np.int32)
    if len(linked):
        clusters[linked] = connected_components(edges[np.ix_(linked, linked)], directed=False)[1]
    return clusters


def _between(rows: Rows, first: int, last: int) -> Rows:
    entries = slice(rows.offsets[first], rows.offsets[last])
    return Rows(
        rows.offsets[first : last + 1] - entries.start,
        rows.columns[entries],
        rows.values[entries],
        rows.width,
    )
