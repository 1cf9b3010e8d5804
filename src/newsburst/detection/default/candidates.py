"""The default detector's candidates: groups of bursty phrases, each with the posts that are about it."""

import numpy as np

from newsburst.detection.default.burst import bursty_phrases, measure_bursts, word_weights
from newsburst.detection.default.cluster import average_link, nearest_groups
from newsburst.detection.default.features import measure
from newsburst.detection.scene import Candidates, Scene
from newsburst.detection.sparse import (
    Rows,
    cosines,
    distinct,
    grouped,
    normalised,
    product,
    scaled,
    transpose,
)
from newsburst.kernels import Floats, Ints

PHRASES_ALIKE = 0.3
EVENTS_ALIKE = 0.25
POST_NEAR = 0.25
LEAST_SOURCES = 3


def find_candidates(scene: Scene) -> Candidates | None:
    window = scene.window
    bursts = measure_bursts(scene)
    phrases = bursty_phrases(scene, bursts)
    if not len(phrases):
        return None
    weights = word_weights(scene, bursts)
    vectors = normalised(scaled(scene.words, weights))
    holders = window.holders(phrases)
    is_source = (window.voices >= 0).astype(np.float32)

    def centres(posts: Rows) -> Rows:
        return normalised(product(scaled(posts, is_source), vectors))

    def gather(groups: Ints, profiles: Rows) -> tuple[Rows, Floats]:
        nearest, nearness = nearest_groups(vectors, holders, groups, profiles)
        nearest[nearness < POST_NEAR] = -1
        return grouped(nearest, len(profiles.sizes)), nearness

    def pooled(groups: Ints, rows: Rows) -> Rows:
        return product(grouped(groups, int(groups.max()) + 1), rows)

    profiles = centres(transpose(holders))
    groups = average_link(cosines(profiles), np.ones(len(phrases)), PHRASES_ALIKE)
    posts, _ = gather(groups, normalised(pooled(groups, profiles)))
    # A big event falls into several groups of phrases, whose posts are still alike.
    events = average_link(cosines(centres(posts)), posts.sizes + 1.0, EVENTS_ALIKE)
    groups = events[groups]
    posts, nearness = gather(groups, centres(pooled(events, posts)))

    # A phrase describes an event only if the event's posts hold it.
    held = product(posts, holders)
    owners = np.repeat(np.arange(len(held.sizes)), held.sizes)
    own = groups[held.columns] == owners
    is_held = np.zeros(len(phrases), bool)
    is_held[held.columns[own & (held.values >= 2)]] = True
    large = (distinct(posts, window.originals) >= LEAST_SOURCES) & (np.bincount(groups, is_held) > 0)
    if not large.any():
        return None
    numbers = np.where(large, np.cumsum(large) - 1, -1).astype(np.int32)
    members = grouped(np.where(is_held, numbers[groups], np.int32(-1)), int(large.sum()))
    segments = Rows(members.offsets, phrases[members.columns].astype(np.int32), members.values, 0)
    owner_of = np.full(len(window.posts), -1, np.int32)
    owner_of[posts.columns] = np.repeat(numbers, posts.sizes)
    posts = grouped(owner_of, len(members.sizes))
    strongest = segments.columns[segments.offsets[:-1]]
    features = measure(scene, bursts, segments, posts, nearness)
    return Candidates(
        segments, posts, bursts.observed[strongest], bursts.expected[strongest], features, weights
    )
