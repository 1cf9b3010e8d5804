"""A running story, and how long it runs."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from msgspec import Struct, field

from newsburst.detection.window import Window
from newsburst.frames.posts.dossier import Dossier
from newsburst.frames.posts.outlet_countries import OutletCountries
from newsburst.kernels import Bools, Ints
from newsburst.model.frame import is_current
from newsburst.stories.measuring.belonging import NONE
from newsburst.stories.measuring.profiles import PROFILE, Profiles

HOUR, DAY = 3600, 86_400
# A story may pause for longer the larger it is, and a disaster for longest. None ends within three windows.
PAUSE_FOR_A_TEXT, SHORTEST_PAUSE, LONGEST_PAUSE = 6 * HOUR, 12 * HOUR, 10 * DAY
# However posts trickle in, a story ends this long after its last burst.
LONGEST_CALM = 30 * DAY
# While it is this young, a story may prove to be part of an older one.
YOUTH = 3 * DAY
MOST_STORIES = 2000
BLANK = bytes(PROFILE.itemsize)
Key = tuple[int, str]
"""A post's microsecond and id."""


class Track(Struct):
    """Times are seconds since 1970."""

    id: str
    born: float
    last_burst: float
    profile: bytes = BLANK
    dossier: Dossier = field(default_factory=Dossier)
    has_grown: bool = True
    """Whether it gained posts in the last step."""
    held: list[Key] = []
    """Those of its posts that a sliding window still holds."""

    @property
    def is_disaster(self) -> bool:
        return is_current(self.dossier.frame)

    def is_young(self, now: float) -> bool:
        return now - self.born < YOUTH

    def absorb(self, other: Self, outlets: OutletCountries) -> None:
        self.dossier.absorb(other.dossier, outlets)
        self.held, self.last_burst = self.held + other.held, max(self.last_burst, other.last_burst)


def keys_of(window: Window, rows: Ints) -> list[Key]:
    return list(zip(window.times[rows].tolist(), map(window.ids.__getitem__, rows.tolist()), strict=True))


def owners_in(window: Window, tracks: Sequence[Track]) -> Ints:
    """For each post, the place of the track that an earlier step gave it to. Tracks let go of older posts."""
    owners, first, held = np.full(len(window.times), NONE, np.int32), int(window.times[0]), dict[Key, int]()
    for place, track in enumerate(tracks):
        if track.held:
            track.held = [key for key in track.held if key[0] >= first]
            held |= dict.fromkeys(track.held, place)
    if held:
        rows = np.flatnonzero(np.isin(window.times, [time for time, _ in held]))
        owners[rows] = [held.get(key, NONE) for key in keys_of(window, rows)]
    return owners


def stacked(profiles: Iterable[bytes | memoryview]) -> Profiles:
    return np.frombuffer(bytearray().join(profiles), PROFILE)


def loose_places(tracks: Sequence[Track], now: float) -> list[int]:
    """Of those that may yet prove to be part of an older story."""
    return [place for place, track in enumerate(tracks) if track.has_grown and track.is_young(now)]


def are_running(tracks: Sequence[Track], profiles: Profiles, start: float, end: float) -> Bools:
    """At a window's start. Of too many, those stay that would run longest."""
    if not tracks:
        return np.zeros(0, np.bool_)
    least = 3 * (end - start)
    sizes = np.where([track.is_disaster for track in tracks], np.inf, profiles["texts"])
    pauses = np.maximum(np.clip(sizes * PAUSE_FOR_A_TEXT, SHORTEST_PAUSE, LONGEST_PAUSE), least)
    calm_ends = np.array([track.last_burst for track in tracks]) + max(LONGEST_CALM, least)
    ends = np.minimum(profiles["last"] + pauses, calm_ends)
    is_running: Bools = ends > start
    is_running[np.argsort(-ends, kind="stable")[MOST_STORIES:]] = False
    return is_running
