"""Whether a story's sources tell of a disaster, with what status, and of what kind."""

from collections.abc import Sequence

import numpy as np

from newsburst.frames.reading.reader import Reading
from newsburst.frames.reading.scheme import KINDS, Statuses
from newsburst.model.frame import Status

# The share of sources that makes a disaster, and that keeps a story one.
NEW, CONTINUED = 0.4, 0.2
# Talk about a disaster, as of its costs or its suspect, makes none unless this share reports it.
LEAST_REPORTING = 0.15
LATEST = 12
CALM = 0.7
"""From this chance of telling of no disaster, a source has no say in one."""
# General kinds, and those that they stand for when this share of the sources says more.
_NARROWER = {
    "EXPLOSION": ("NATURAL", "VOLCANO", "INDUSTRIAL", "BOMB", "SUICIDE", "TERROR", "STRIKE"),
    "CRIME": ("TERROR", "SHOOTING", "BOMB", "RIOT"),
    "CONFLICT": ("STRIKE",),
    "BOMB": ("SUICIDE",),
    "ACCIDENT": ("TRAIN", "AIR", "BOAT", "ROAD", "INDUSTRIAL"),
    "FIRE": ("WILDFIRE",),
    "RAIN": ("FLOOD", "HURRICANE", "CYCLONE"),
    "STORM": ("HURRICANE", "CYCLONE", "TORNADO", "BLIZZARD", "FLOOD"),
    "TSUNAMI": ("QUAKE",),
    "EPIDEMIC": ("PANDEMIC",),
}
NARROWING = 0.25
# A kind needs this share of the sources behind it, or else this many.
AGREEING, ENOUGH = 0.2, 6


def status_of(readings: Sequence[Reading], is_lenient: bool) -> Status | None:
    """Of sources in time order. None if they tell of no disaster."""
    chances = np.array([reading.statuses for reading in readings])
    sums, n_sources = Statuses._make(chances.sum(axis=0)), len(readings)
    voices = Statuses._make((chances > 0.5).sum(axis=0))
    is_plain = voices.reported >= max(5, n_sources / 8)  # However many replies outnumber them.
    has_share = n_sources - sums.none >= (CONTINUED if is_lenient else NEW) * n_sources
    if (chances[:, 0] < CALM).sum() < min(2, n_sources) or not (has_share or is_plain):
        return None
    others: dict[Status, float] = {
        "expected": sums.expected,
        "past": sums.past,
        "exercise": sums.exercise,
        "denied": sums.denied,
    }
    other, latest = max(others, key=others.__getitem__), Statuses._make(chances[-LATEST:].sum(axis=0))
    has_struck = other == "expected" and latest.reported > max(latest.expected, 2)
    is_disputed = other == "denied" and voices.reported >= max(2, voices.denied / 4)
    if sums.reported >= others[other] or has_struck or is_disputed:
        return "reported" if is_plain or sums.reported >= LEAST_REPORTING * n_sources else None
    return other if others[other] > sums.about / 2 else None


def kind_of(readings: Sequence[Reading], standing: str | None) -> str | None:
    """None where the reader only guesses, as it does for what is no disaster."""
    votes = dict.fromkeys(KINDS, 0.0)
    for reading in readings:
        votes[reading.kind] += (1 - reading.statuses.none) * reading.sureness
    unsaid = votes.pop("UNSAID")
    for general, kinds in _NARROWER.items():
        narrower = max(kinds, key=votes.__getitem__)
        if votes[narrower] > NARROWING * votes[general]:
            votes[narrower], votes[general] = votes[narrower] + votes[general], 0
    kind = max(votes, key=votes.__getitem__)
    if votes[kind] < (least := min(AGREEING * len(readings), ENOUGH)):
        return standing or ("UNSAID" if unsaid >= 2 * least else None)
    # Once a shooting is known, people just say "the attack".
    return standing if standing and is_narrower(standing, kind) else kind


def is_narrower(kind: str, than: str) -> bool:
    return kind in _NARROWER.get(than, ()) or than == "UNSAID"
