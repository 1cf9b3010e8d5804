"""A window's posts as the tracker sees them: their words, how telling each is, and what they mean."""

from typing import NamedTuple

import numpy as np

from newsburst.background.counts import CLUES, NAMED
from newsburst.detection.context import WindowContext
from newsburst.detection.learned.network import Network, shipped_network
from newsburst.detection.reports import pairs
from newsburst.detection.reports.selection import Reports
from newsburst.detection.sparse import Rows
from newsburst.kernels import Bools, Floats, Hashes, Ints, kernel
from newsburst.text.slots import places_in
from newsburst.text.vectors.table import Directions, cosine

SAME_MEANING = 0.95
# The networks admit fewer posts the less newsy a window is. In pure chatter that would lose clear follow-ups.
LEAST_USUAL_NEWS = 0.12
# Of its uses, with capitals or as a hashtag.
NAME_SHARE = 0.7


class Wording(NamedTuple):
    words: Rows
    """By post, as are the next four."""
    vectors: Directions
    times: Floats
    """Seconds since 1970."""
    is_original: Bools
    follows: Ints
    """A copy's original, if they mean the same: not so where another town is put into a set phrase."""
    keys: Hashes
    """By word, as are the next five."""
    rarity: Floats
    is_name: Bools
    word_vectors: Directions
    uses: Floats
    """The distinct texts that hold it."""
    fresh_uses: Floats
    """Those of them that no earlier step has met."""
    slots: Hashes
    """The words by key."""
    numbers: Ints
    mean: Floats
    """Of the posts' vectors."""
    news: Floats
    """By post, how much it reads like news."""
    usual_news: float
    """Their mean. Outlets tell of more happenings than a crowd does, and each in fewer words."""
    is_desk: bool
    reports: Reports
    pair_network: Network


def wording_of(context: WindowContext, met_until: float = -np.inf) -> Wording:
    """Where a window slides, its posts up to a time have been met before."""
    window, words = context.window, context.leads
    times, is_original = window.times / 1e6, window.is_original
    rarity, directions, _, vectors, mean = context.meanings
    uses, fresh_uses = _uses(words, is_original, times > met_until)
    keys = window.phrases.keys[: words.width]
    counts = window.phrases.counts[: words.width]
    is_name = counts[:, NAMED] > NAME_SHARE * (counts[:, CLUES] + 1)
    return Wording(
        words, vectors, times, is_original, _follows(window.originals, vectors),
        keys, rarity, is_name, directions, uses, fresh_uses, *places_in(keys), mean,
        context.news, max(float(context.news.mean()), LEAST_USUAL_NEWS), context.is_desk, context.reports,
        shipped_network(pairs.NETWORK),
    )  # fmt: skip


@kernel
def _follows(originals: Ints, vectors: Directions) -> Ints:
    follows = originals.copy()
    for post, original in enumerate(originals):
        if original != post and cosine(vectors[post], vectors[original]) < SAME_MEANING:
            follows[post] = post
    return follows


@kernel
def _uses(words: Rows, is_original: Bools, is_fresh: Bools) -> tuple[Floats, Floats]:
    uses, fresh_uses = np.zeros(words.width, np.float32), np.zeros(words.width, np.float32)
    for post in range(len(is_fresh)):
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            uses[word] += is_original[post]
            fresh_uses[word] += is_original[post] and is_fresh[post]
    return uses, fresh_uses
