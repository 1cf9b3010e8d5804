"""Reading a candidate's type and place, and cutting it where its posts name different ones."""

import numpy as np

from newsburst.frames.posts.nature import status_of
from newsburst.frames.posts.seats import SEATS, spread
from newsburst.frames.posts.tallies import Tally, marks_of, sides_of, tally_of
from newsburst.kernels import Ints
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.groups import Part


def parts_of(candidate: int, rows: Ints, claims: Claims, may_cut: bool) -> list[Part]:
    """The cut is eager: whether two sides are different happenings is for the match to say."""
    sources = claims.sources(rows)
    if not claims.are_alarming(sources):
        return [Part(candidate, rows, Tally())]
    read = spread(sources, SEATS)
    readings = claims.skimmed(read)
    # The skimmer gets the benefit of the doubt, as a running disaster does.
    if status := status_of(readings, is_lenient=True):
        readings = [claim.reading for claim in claims.of(read)]
        status = status_of(readings, is_lenient=True)
    marks = marks_of(readings)
    sides = sides_of(marks) if may_cut else []
    if len(sides) < 2:
        return [Part(candidate, rows, tally_of(marks), status)]
    return [
        Part(candidate, np.array(read)[side], tally_of([marks[at] for at in side]), status) for side in sides
    ]
