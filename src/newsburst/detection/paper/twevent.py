"""The filter of Twevent (Li, Sun and Datta, 2012), which needs no training."""

import numpy as np

from newsburst.detection.context import Candidates, Verdicts, WindowContext
from newsburst.detection.phrases import LONGEST
from newsburst.kernels import Floats, Ints
from newsburst.text.tokens import CAPITAL

TAU = 4
# With a smaller share of capitalised words, the stream says too little about Q(s).
LEAST_CAPITALS = 0.01


def segment_newsworthiness(context: WindowContext, segments: Ints) -> Floats:
    """The largest e^Q - 1 among each segment's sub-phrases."""
    phrases = context.window.phrases
    best = np.zeros(len(segments))
    for length in range(1, LONGEST + 1):
        for offset in range(LONGEST - length + 1):
            fits = phrases.lengths[segments] >= offset + length
            parts = phrases.at[length - 1, phrases.firsts[segments[fits]] + offset]
            best[fits] = np.maximum(best[fits], context.q(parts))
    return np.expm1(best)


def judge(context: WindowContext, candidates: Candidates) -> Verdicts:
    """Scores are a share of the window's best."""
    worth, segments = candidates.features["density"], candidates.segments
    if context.anchors or np.mean(context.window.tokens.flags & CAPITAL > 0) >= LEAST_CAPITALS:
        sums = np.add.reduceat(segment_newsworthiness(context, segments.columns), segments.offsets[:-1])
        worth = worth * sums / segments.sizes if sums.any() else worth
    scores = worth / worth.max()
    return Verdicts(
        scores,
        [None if TAU * score > 1 else "far less newsworthy than the window's best" for score in scores],
    )
