"""How far two groups agree in the kinds of disaster and the places that their claims name."""

from collections.abc import Sequence

import numpy as np

from newsburst.frames.posts.tallies import (
    CLASS,
    COUNTRY,
    LEVEL_BITS,
    LEVELS,
    MOST_MARKS,
    NAMESAKE,
    MarkCounts,
)
from newsburst.kernels import Floats, Ints, inline, subroutine

N_LEVELS = len(LEVELS)
# Imagined claims that say nothing, so that one or two prove little.
DOUBT = 2


def packed(tallies: Sequence[MarkCounts]) -> Ints:
    """For each, its numbered marks, then zeros."""
    table = np.zeros((len(tallies), MOST_MARKS + 1, 2), np.int64)
    for place, tally in enumerate(tallies):
        if tally:
            table[place, : len(tally.numbered)] = tally.numbered
    return table


@inline
def _level(mark: int) -> int:
    return mark & (1 << LEVEL_BITS) - 1


@subroutine
def compare(one: Ints, other: Ints, sums: Floats, figures: Floats) -> None:
    """For each level, how surely two packed tallies agree, and how surely they differ. `sums` is scratch."""
    sums[:] = 0
    here = there = 0
    while one[here, 1] or other[there, 1]:
        is_ours = one[here, 1] > 0 and (other[there, 1] == 0 or one[here, 0] <= other[there, 0])
        is_theirs = other[there, 1] > 0 and (one[here, 1] == 0 or other[there, 0] <= one[here, 0])
        a, b, level = (
            one[here, 1] * is_ours,
            other[there, 1] * is_theirs,
            _level(one[here, 0] if is_ours else other[there, 0]),
        )
        if level != NAMESAKE or a * b:
            for at, value in enumerate((a, b, a * a, b * b, a * b)):
                sums[level, at] += value
        here, there = here + is_ours, there + is_theirs
    # How many of the placed claims of both use the same namesakes.
    alike = min(sums[NAMESAKE, 0] / (sums[COUNTRY, 0] + 1), sums[NAMESAKE, 1] / (sums[COUNTRY, 1] + 1))
    for level in range(N_LEVELS):
        ours, theirs, square, other_square, product = sums[level]
        agreement = max(
            product / (np.sqrt(square * other_square) + 1e-9), min(1, 2 * alike) * (level >= COUNTRY)
        )
        # A town that few of the placed claims name says little of the group.
        widest = sums[COUNTRY if level >= COUNTRY else CLASS]
        named = min(1, 2 * ours / (widest[0] + 1e-9), 2 * theirs / (widest[1] + 1e-9))
        weight = named * min(ours, theirs) / (min(ours, theirs) + DOUBT)
        figures[2 * level], figures[2 * level + 1] = agreement * weight, (1 - agreement) ** 2 * weight
