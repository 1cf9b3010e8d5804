"""Splitting posts into their most cohesive segments (eq. 1 to 3), and the history of these (eq. 14)."""

from dataclasses import replace

import numpy as np

from newsburst.background.counts import USES, WHOLE_SHARE, Counts
from newsburst.detection.context import WindowContext
from newsburst.detection.phrases import LONGEST, UNPLAIN
from newsburst.detection.sparse import Rows, transpose
from newsburst.kernels import Bytes, Floats, Ints, kernel


def segment(context: WindowContext) -> WindowContext:
    tokens = context.window.tokens
    return replace(
        context,
        segments=best_segments(tokens.offsets, tokens.flags, context.window.phrases.at, cohesion(context)),
    )


def cohesion(context: WindowContext) -> Floats:
    """C(s) of every phrase. The scored window counts towards eq. 12, so that a new name can form."""
    phrases, past = context.window.phrases, context.past.whole
    totals = np.maximum(phrases.totals + past.totals, 1)
    pr = (phrases.counts[:, USES] + past.values[:, USES]) / totals[phrases.lengths - 1]
    q = context.q(np.arange(len(pr)))
    return _cohesion(phrases.at, phrases.firsts, phrases.lengths, pr, q)


def used_segments(context: WindowContext) -> tuple[Ints, Rows]:
    """The window's distinct segments, and the posts of each."""
    assert context.segments is not None
    used = np.flatnonzero(np.bincount(context.segments + 1, minlength=1)[1:])
    return used, transpose(context.window.holders(used, context.segments[None]))


def segment_counts(context: WindowContext) -> Counts:
    """The window's term of eq. 14 for each of its segments."""
    used, posts = used_segments(context)
    shares = posts.sizes * WHOLE_SHARE // posts.width
    return Counts(
        context.window.phrases.keys[used],
        np.column_stack([shares, np.ones_like(shares)]),
        np.ones(1, np.int64),
    )


@kernel
def _cohesion(at: Ints, firsts: Ints, lengths: Bytes, pr: Floats, q: Floats) -> Floats:
    result = np.zeros(len(pr))
    for phrase in range(len(pr)):
        n, first = np.int64(lengths[phrase]), firsts[phrase]
        if pr[phrase] == 0:
            continue
        splits = 0.0
        for i in range(1, n):
            splits += pr[at[i - 1, first]] * pr[at[n - i - 1, first + i]]
        # Eq. 3 before its logarithm: the sigmoid of log x is x / (1 + x).
        scp = pr[phrase] if n == 1 else pr[phrase] ** 2 / (splits / (n - 1))
        result[phrase] = (1 if n == 1 else (n - 1) / n) * np.exp(q[phrase]) * scp / (1 + scp)
    return result


@kernel
def best_segments(offsets: Ints, flags: Bytes, at: Ints, cohesions: Floats) -> Ints:
    """The costliest path through each post. Of equal paths, the one that starts with shorter segments."""
    segments = np.empty(len(flags), np.int32)
    costs, lengths = np.empty(len(flags) + 1), np.empty(len(flags), np.int8)
    for post in range(len(offsets) - 1):
        start, end = offsets[post], offsets[post + 1]
        costs[end] = 0
        for token in range(end - 1, start - 1, -1):
            best, lengths[token], segments[token] = costs[token + 1], 0, -1
            for n in range(LONGEST):
                if at[n, token] < 0 or flags[token + n] & UNPLAIN:
                    break
                cost = cohesions[at[n, token]] + costs[token + n + 1]
                if n == 0 or cost > best:
                    best, lengths[token] = cost, n + 1
            costs[token] = best
        token = start
        while token < end:
            if lengths[token]:
                segments[token] = at[lengths[token] - 1, token]
            token += max(1, lengths[token])
    return segments
