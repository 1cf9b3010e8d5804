"""The event that heads a story."""

from collections.abc import Sequence

import numpy as np

from newsburst.kernels import Hashes
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.text.tokens import hash_phrases, tokenise

CONTENDERS = 10
# What words are still worth if they give a toll that has been overtaken.
OVERTAKEN = 0.1


def best_event(events: Sequence[Event], frame: Frame | None) -> Event | None:
    """Among the CONTENDERS with most sources, the largest whose headline still holds."""
    largest = sorted(events, key=lambda e: (-e.n_sources, e.window_start.timestamp(), e.rank))[:CONTENDERS]
    if len(largest) < 2:
        return next(iter(largest), None)
    old = overtaken_tolls(frame)

    def worth(event: Event) -> float:
        is_old = len(old) and np.isin(tokenise([event.headline]).hashes, old).any()
        return event.n_sources * (OVERTAKEN if is_old else 1)

    return max(largest, key=worth)


def overtaken_tolls(frame: Frame | None) -> Hashes:
    """As words: the figures for the dead that were reported, but are not the ones that stand."""
    if frame is None:
        return np.empty(0, np.uint64)
    tolls = frame.casualties
    old = {report.count for report in tolls.reports if report.kind == "dead"}
    old -= {tolls.dead, tolls.injured, tolls.missing}
    return hash_phrases([written for count in old for written in (f"{count}", f"{count:,}")])
