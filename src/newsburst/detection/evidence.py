"""Choosing the few posts that show an event best."""

import numpy as np

from newsburst.detection.sparse import Rows
from newsburst.kernels import Floats, Ints, kernel

MOST_EVIDENCE = 5


@kernel
def centre_of(words: Rows, weights: Floats, posts: Ints, originals: Ints) -> tuple[Floats, Floats]:
    """The weight of each word in the event, and how typical of it each post is. A copy counts for little."""
    centre, typicality = np.zeros(words.width, np.float32), np.empty(len(posts))
    for post in posts:
        share = 1 if originals[post] == post else 0.01
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            centre[word] += weights[word] * share
    for place, post in enumerate(posts):
        typicality[place] = _worth(words, centre, post) * (1 if originals[post] == post else 0.3)
    return centre, typicality


@kernel
def varied_posts(
    words: Rows, centre: Floats, authors: Ints, originals: Ints, posts: Ints, first: int, headline: int
) -> Ints:
    """The first report and the headline's post, then those by other sources that add most that is unsaid."""
    chosen, unsaid = np.empty(MOST_EVIDENCE, np.int64), centre.copy()
    size, pick = 0, first
    while pick >= 0 and size < MOST_EVIDENCE:
        chosen[size] = pick
        size += 1
        for word in words.columns[words.offsets[pick] : words.offsets[pick + 1]]:
            unsaid[word] *= 0.3
        best, pick = 0.0, -1
        for post in posts:
            gain = _worth(words, unsaid, post)
            for earlier in chosen[:size]:
                gain *= (originals[earlier] != originals[post]) * (
                    0.1 if authors[earlier] == authors[post] else 1
                )
            if gain > best:
                best, pick = gain, post
        if size == 1 and headline != first:
            pick = headline
    return chosen[:size]


@kernel
def _worth(words: Rows, weights: Floats, post: int) -> float:
    total = 0.0
    for entry in range(words.offsets[post], words.offsets[post + 1]):
        total += weights[words.columns[entry]]
    return float(total / np.sqrt(words.offsets[post + 1] - words.offsets[post] + 5))
