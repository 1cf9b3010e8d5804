"""Taking a window's bursts to the running stories, or setting them apart as new happenings."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from newsburst.detection.sparse import rows_of
from newsburst.frames.posts.tallies import MarkCounts
from newsburst.kernels import Ints
from newsburst.stories.measuring.belonging import NONE
from newsburst.stories.measuring.profiles import profiles_of
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.groups import Group
from newsburst.stories.tracking.matching import matched
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.tracks import Track, loose_places, stacked


class Placement(NamedTuple):
    groups: list[Group]
    """The running stories, the oldest first, then the new happenings."""
    owners: Ints
    """By post, the group that an earlier step gave it to."""
    offered: Ints
    """By post that has no owner, the group to which its burst went."""


def place_bursts(findings: Findings, tracks: list[Track], owners: Ints, policy: Policy) -> Placement:
    """`owners` has each post's place among the tracks."""
    context, judged, wording = findings.context, findings.judged, findings.wording
    kept = {candidate: judged.candidates.posts.row(candidate) for candidate in judged.kept} if judged else {}
    groups, new = [Group([track]) for track in tracks], []
    for part in findings.parts:
        votes = np.bincount(owners[part.rows] + 1)[1:]
        if 2 * votes.max(initial=0) >= len(part.rows):
            # Its claims are the story's own, and must not count twice.
            home = groups[int(votes.argmax())]
            home.bursts.append([replace(part, tally=MarkCounts()) if home.tracks[0].is_disaster else part])
        elif len(free := part.rows[owners[part.rows] == NONE]):
            new.append(replace(part, rows=free))

    bursts = [Group(bursts=[[part]]) for part in new]
    profiles = profiles_of(wording, rows_of([part.rows for part in new], len(owners)))
    if policy.reshapes and len(new) > 1:
        # Bursts that match each other make one event. Those that only match one story are its developments.
        loose = [at for at, part in enumerate(new) if _may_repeat(findings, part.candidate)]
        left = matched(wording, bursts, profiles, loose, policy.judge)
        bursts, profiles = [Group(bursts=[burst.parts]) for burst in left.values()], profiles[list(left)]

    young = loose_places(tracks, context.window.start.timestamp())
    profiles = stacked([*(track.profile for track in tracks), profiles.data])
    loose = [*young, *range(len(tracks), len(profiles))]
    groups = list(matched(wording, groups + bursts, profiles, loose, policy.judge).values())
    numbers = {track.id: number for number, group in enumerate(groups) for track in group.tracks}
    owners = np.array([*(numbers[track.id] for track in tracks), NONE], np.int32)[owners]
    return Placement(groups, owners, _offered(groups, kept, owners))


def _may_repeat(findings: Findings, candidate: int) -> bool:
    """In a collection about one thing all match, and the groups of reports are already told apart."""
    context, judged = findings.context, findings.judged
    return not context.is_one_topic or bool(judged and judged.candidates.features["burst"][candidate])


def _offered(groups: list[Group], kept: dict[int, Ints], owners: Ints) -> Ints:
    """A candidate that stays cut offers only the posts that were read."""
    offered = np.full(len(owners), NONE, np.int32)
    homes: dict[int, set[int]] = {}
    for number, group in reversed(list(enumerate(groups))):
        for part in group.parts:
            offered[part.rows] = number
            homes.setdefault(part.candidate, set()).add(number)
    for candidate, (number, *others) in homes.items():
        if not others:
            offered[kept[candidate][offered[kept[candidate]] == NONE]] = number
    offered[owners != NONE] = NONE
    return offered
