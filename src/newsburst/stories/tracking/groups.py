"""Within one step, the stories and the bursts that are taken for one happening."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from newsburst.frames.posts.tallies import MarkCounts
from newsburst.kernels import Ints
from newsburst.model.frame import CURRENT, Status
from newsburst.stories.measuring.belonging import Standing
from newsburst.stories.measuring.profiles import Profiles, absorb
from newsburst.stories.tracking.tracks import BLANK, Track, stacked


@dataclass(frozen=True, eq=False)
class Part:
    """A kept candidate, or one side of one that may hold several happenings."""

    candidate: int
    rows: Ints
    tally: MarkCounts
    """Empty unless it may be a disaster."""
    status: Status | None = None
    """None also where it only speaks of a disaster."""


@dataclass(eq=False)
class Group:
    tracks: list[Track] = field(default_factory=list)
    """The oldest first."""
    bursts: list[list[Part]] = field(default_factory=list)
    """Each makes an event."""

    @cached_property
    def parts(self) -> list[Part]:
        return [part for burst in self.bursts for part in burst]

    @cached_property
    def tally(self) -> MarkCounts:
        tallies = [*(track.dossier.tally for track in self.tracks), *(part.tally for part in self.parts)]
        others = list(filter(None, tallies[1:]))
        return MarkCounts(sum(others, Counter(tallies[0]))) if others else tallies[0]

    @cached_property
    def is_disaster(self) -> bool:
        return any(track.is_disaster for track in self.tracks) or any(
            part.status in CURRENT for part in self.parts
        )


def profiles_before(groups: Sequence[Group]) -> Profiles:
    """Each group's profile without its bursts."""
    profiles = stacked(group.tracks[0].profile if group.tracks else BLANK for group in groups)
    if others := [(place, track) for place, group in enumerate(groups) for track in group.tracks[1:]]:
        absorb(profiles, np.array([place for place, _ in others]), stacked(one.profile for _, one in others))
    return profiles


def standing_of(groups: Sequence[Group], profiles: Profiles) -> Standing:
    return Standing(
        np.where([bool(group.bursts) for group in groups], 0, profiles["last"]),
        np.array([max((track.last_burst for track in group.tracks), default=0.0) for group in groups]),
        np.array([float(group.is_disaster) for group in groups]),
    )
