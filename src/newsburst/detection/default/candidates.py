"""The default detector's candidates: groups of bursty phrases, each with the posts that are about it."""

from collections.abc import Iterator

import numpy as np

from newsburst.background.counts import SOURCES
from newsburst.detection.context import Candidates, WindowContext
from newsburst.detection.default.burst import Bursts, bursty_phrases
from newsburst.detection.default.cluster import average_link, flattened, likeness, nearest_groups
from newsburst.detection.default.features import measure
from newsburst.detection.phrases import Phrases
from newsburst.detection.sparse import (
    Rows,
    cosines,
    grouped,
    normalised,
    product,
    scaled,
    thinned,
    transpose,
)
from newsburst.detection.window import Window
from newsburst.kernels import Bools, Floats, Ints, kernel

PHRASES_ALIKE = 0.25
EVENTS_ALIKE = 0.42
LEAST_TEXTS = 2
# A centre is as good from a sample of its posts and without its faintest words, and far quicker.
SAMPLED_POSTS, FAINT = 600, 0.05
# One text or one account with this many posts, and this share of the window, is shown as rejected.
ECHO_POSTS, ECHO_SHARE = 10, 0.002
ECHO_WORDS = 5
UNRISEN = 0.05


def can_burst(window: Window) -> bool:
    """Not if its few posts have no word in common."""
    sources = window.phrases.counts[: len(window.is_content), SOURCES]
    return len(window.posts) >= ECHO_POSTS or bool((window.is_content & (sources > 1)).any())


def find_bursts(context: WindowContext, bursts: Bursts, weights: Floats) -> tuple[Rows, Rows] | None:
    """The phrases of each, and its posts."""
    window = context.window
    phrases = bursty_phrases(context, bursts)
    if not len(phrases) and len(window.posts) < ECHO_POSTS:
        return None
    holders = window.holders(phrases)
    groups, owners = _group(context, weights, holders)
    phrase_owners = _owners_of_phrases(groups, owners, holders, window.originals)
    n_groups = int(phrase_owners.max(initial=-1)) + 1
    members = grouped(phrase_owners, n_groups)
    offsets, columns = members.offsets, phrases[members.columns]
    for echo in _echoes(context, owners):
        if len(words := _telling_words(context, bursts, echo)):
            owners[echo] = len(offsets) - 1
            offsets, columns = np.append(offsets, offsets[-1] + len(words)), np.append(columns, words)
    if not len(columns):
        return None
    segments = Rows(offsets, columns.astype(np.int32), np.ones(len(columns), np.float32), 0)
    return segments, grouped(owners, len(offsets) - 1)


def candidates_of(
    context: WindowContext, bursts: Bursts, weights: Floats, segments: Rows, posts: Rows, are_bursts: bool
) -> Candidates:
    window, strongest = context.window, segments.columns[segments.offsets[:-1]]
    features = measure(context, bursts, weights, segments, posts) | {
        "burst": np.full(len(strongest), 1.0 * are_bursts)
    }
    # The words of a report need not have risen.
    weights = np.maximum(weights, context.meanings.rarity * np.float32(UNRISEN))
    segments = _without_repeats(window.phrases, window.is_content, segments)
    return Candidates(
        segments, posts, bursts.observed[strongest], bursts.expected[strongest], features, weights
    )


def _group(context: WindowContext, weights: Floats, holders: Rows) -> tuple[Ints, Ints]:
    """Each phrase's group, and each post's or -1."""
    vectors = normalised(scaled(context.words, weights))
    is_source = context.window.is_original.astype(np.float32)

    def centres(posts: Rows) -> Rows:
        return normalised(product(thinned(scaled(posts, is_source), SAMPLED_POSTS), vectors))

    def pooled(groups: Ints, rows: Rows) -> Rows:
        return normalised(product(grouped(groups, int(groups.max(initial=-1)) + 1), rows))

    profiles = flattened(centres(transpose(holders)), 1.0, FAINT)
    groups = average_link(cosines(profiles), np.ones(holders.width), PHRASES_ALIKE)
    first_centres = flattened(pooled(groups, profiles), 1.0, FAINT)
    posts = grouped(nearest_groups(vectors, holders, groups, first_centres), len(first_centres.sizes))
    # A big event falls into several groups of phrases, whose posts are still alike.
    events = average_link(likeness(centres(posts), posts), posts.sizes + 1.0, EVENTS_ALIKE)
    groups = events[groups]
    return groups, nearest_groups(
        vectors, holders, groups, flattened(centres(pooled(events, posts)), 0.7, FAINT)
    )


@kernel
def _owners_of_phrases(groups: Ints, owners: Ints, holders: Rows, originals: Ints) -> Ints:
    """Each phrase's candidate, or -1. Renumbers the posts' `owners` to match.

    A phrase describes its group only if two of the group's texts hold it; a group needs one such phrase.
    """
    texts = np.zeros(len(groups), np.int32)
    for post in range(len(owners)):
        for phrase in holders.columns[holders.offsets[post] : holders.offsets[post + 1]]:
            texts[phrase] += groups[phrase] == owners[post] and originals[post] == post
    numbers, candidates, count = np.zeros(len(groups) + 1, np.int32), np.empty(len(groups), np.int32), 0
    for phrase in range(len(groups)):
        if texts[phrase] >= LEAST_TEXTS and not numbers[groups[phrase] + 1]:
            count += 1
            numbers[groups[phrase] + 1] = count
        candidates[phrase] = numbers[groups[phrase] + 1] - 1 if texts[phrase] >= LEAST_TEXTS else -1
    for post in range(len(owners)):
        owners[post] = numbers[owners[post] + 1] - 1
    return candidates


@kernel
def _without_repeats(phrases: Phrases, is_content: Bools, segments: Rows) -> Rows:
    """The segments of which most words are new, so not "minister Marta" after "Marta Velden"."""
    offsets, kept = np.zeros(len(segments.offsets), np.int64), np.empty(len(segments.columns), np.int32)
    said_in, size = np.zeros(len(is_content), np.int64), 0
    for candidate in range(1, len(offsets)):
        for phrase in segments.columns[segments.offsets[candidate - 1] : segments.offsets[candidate]]:
            words = phrases.at[0, phrases.firsts[phrase] : phrases.firsts[phrase] + phrases.lengths[phrase]]
            balance = 0
            for word in words:
                balance += is_content[word] * (-1 if said_in[word] == candidate else 1)
            if balance >= 0:
                kept[size] = phrase
                size += 1
                for word in words:
                    said_in[word] = candidate
        offsets[candidate] = size
    return Rows(offsets, kept[:size], segments.values[:size], 0)


def _echoes(context: WindowContext, owners: Ints) -> Iterator[Ints]:
    """The posts of each much-copied text and each flooding account that belong to no candidate yet."""
    window = context.window
    for labels in (window.authors, window.originals) if window.has_crowd else (window.originals,):
        free = np.flatnonzero(owners < 0)
        sizes = np.bincount(labels[free])
        for label in np.flatnonzero(sizes >= max(ECHO_POSTS, ECHO_SHARE * len(owners))):
            yield free[labels[free] == label]


def _telling_words(context: WindowContext, bursts: Bursts, posts: Ints) -> Ints:
    """The least expected of the words that most of these posts hold."""
    words, uses = np.unique(
        np.concatenate([context.words.row(post) for post in posts[:ECHO_POSTS]]), return_counts=True
    )
    words = words[2 * uses > ECHO_POSTS]
    return words[np.argsort(bursts.expected[words], kind="stable")[:ECHO_WORDS]]
