"""Reading candidates' types and places, and cutting one where its posts name different ones."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import islice

import numpy as np

from newsburst.frames.posts.nature import status_of
from newsburst.frames.posts.tallies import MarkCounts, marks_of, sides_of, tally_of
from newsburst.frames.posts.voters import SEATS, evenly
from newsburst.frames.reading.reader import Reading
from newsburst.kernels import Ints
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.groups import Part

Samples = dict[int, list[int]]
"""Rows, by candidate."""
# The claims that make a side. An outlet names the place of its happening; a crowd names many others.
SIDE_IN_A_CROWD, SIDE_AMONG_OUTLETS = 3, 1


def parts_of(
    candidates: dict[int, Ints], settled: Set[int], claims: Claims, least_side: int | None
) -> Iterator[Part]:
    """The cut is eager: whether two sides are different happenings is for the match to say."""
    sources = {one: claims.sources(rows) for one, rows in candidates.items() if one not in settled}
    are_alarming = claims.are_alarming(list(sources.values()))
    samples = {
        one: evenly(sources[one], SEATS) for one, is_so in zip(sources, are_alarming, strict=True) if is_so
    }
    skimmed = _read(samples, claims.skimmed)
    # The skimmer gets the benefit of the doubt, as a running disaster does.
    likely = {one: rows for one, rows in samples.items() if status_of(skimmed[one], is_lenient=True)}
    read = _read(likely, lambda rows: [claim.reading for claim in claims.of(rows)])
    for candidate, rows in candidates.items():
        if candidate not in samples:
            yield Part(candidate, rows, MarkCounts())
            continue
        status = status_of(read[candidate], is_lenient=True) if candidate in read else None
        marks = marks_of(read.get(candidate, skimmed[candidate]))
        sides = sides_of(marks, least_side) if least_side else []
        if len(sides) < 2:
            yield Part(candidate, rows, tally_of(marks), status)
            continue
        for side in sides:
            yield Part(
                candidate, np.array(samples[candidate])[side], tally_of([marks[at] for at in side]), status
            )


def _read(samples: Samples, read: Callable[[Sequence[int]], list[Reading]]) -> dict[int, list[Reading]]:
    """All at once, which is far quicker."""
    readings = iter(read([row for rows in samples.values() for row in rows]) if samples else ())
    return {candidate: list(islice(readings, len(rows))) for candidate, rows in samples.items()}
