"""A running story, and how long it runs."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from msgspec import Struct, field

from newsburst.detection.window import Window
from newsburst.frames.posts.dossier import Dossier
from newsburst.frames.posts.outlet_countries import OutletCountries
from newsburst.kernels import Ints
from newsburst.model.frame import is_current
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
    return list(zip(window.times[rows].tolist(), window.posts["id"][rows].to_list(), strict=True))


def stacked(profiles: Iterable[bytes | memoryview]) -> Profiles:
    return np.frombuffer(bytearray().join(profiles), PROFILE)


def still_running(tracks: Sequence[Track], start: float, end: float) -> list[Track]:
    """At a window's start. Of too many, those stay that would run longest."""
    if not tracks:
        return []
    profiles, least = stacked(track.profile for track in tracks), 3 * (end - start)
    sizes = np.where([track.is_disaster for track in tracks], np.inf, profiles["texts"])
    pauses = np.maximum(np.clip(sizes * PAUSE_FOR_A_TEXT, SHORTEST_PAUSE, LONGEST_PAUSE), least)
    calm_ends = np.array([track.last_burst for track in tracks]) + max(LONGEST_CALM, least)
    ends = np.minimum(profiles["last"] + pauses, calm_ends)
    staying = np.argsort(-ends, kind="stable")[: min(MOST_STORIES, int((ends > start).sum()))]
    return [tracks[place] for place in sorted(staying.tolist())]
