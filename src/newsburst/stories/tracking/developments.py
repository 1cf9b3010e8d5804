"""A window's events: its bursts as the tracker has cut, joined and pruned them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from newsburst.detection.context import LONE, Candidates, Verdicts, WindowContext
from newsburst.detection.default.judge import LEAST_POSTS, is_crowded, size_of
from newsburst.detection.describe import describe
from newsburst.detection.sparse import rows_of
from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.stories.measuring.belonging import NONE
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.groups import Group
from newsburst.stories.tracking.placement import Placement
from newsburst.stories.tracking.policy import Policy

SCATTERED = "posts that share little more than a word"
LEAST_TEXTS = 2


class Development(NamedTuple):
    group: int
    candidates: list[int]
    """The strongest first."""
    rows: Ints


def eventful(findings: Findings, placement: Placement, members: Ints, policy: Policy) -> dict[int, Group]:
    """An unchanged story keeps its event, except in the look that accounts for every candidate."""
    settled = findings.settled.placed
    grown = set(members[placement.owners == NONE].tolist()) if settled else set()
    return {
        number: group
        for number, group in enumerate(placement.groups)
        if group.bursts
        if policy.keep_rejected
        or number in grown
        or len(group.tracks) > 1
        or any(part.candidate not in settled for part in group.parts)
    }


def events_of(
    findings: Findings, groups: Mapping[int, Group], members: Ints, policy: Policy
) -> list[tuple[Event, int | None]]:
    """In order of rank, each with its group; a rejected candidate has none."""
    context, judged = findings.context, findings.judged
    if not judged:
        return []
    if policy.reshapes:
        found = _developments(context, judged[0], groups, members, policy.slides)
        return _described(context, *judged, found, policy.keep_rejected)
    homes = {part.candidate: number for number, group in groups.items() for part in group.parts}
    return [
        (event, homes.get(place)) for place, event in describe(context, *judged, policy.keep_rejected).items()
    ]


def _developments(
    context: WindowContext, candidates: Candidates, groups: Mapping[int, Group], members: Ints, as_one: bool
) -> list[Development]:
    """Each burst with those of its posts that its story kept. `as_one` joins the bursts of a story."""
    found, sources, are_bursts = [], candidates.features["sources"], candidates.features["burst"]
    least_posts = LEAST_POSTS if is_crowded(context) else 0
    for number, group in groups.items():
        bursts: list[set[int]] = []
        for burst in group.bursts:
            own = {part.candidate for part in burst}
            joined = [other for other in bursts if as_one or other & own]
            bursts = [*(other for other in bursts if other not in joined), own.union(*joined)]
        for own in bursts:
            rows = np.sort(np.concatenate([candidates.posts.row(candidate) for candidate in own]))
            rows = rows[members[rows] == number]
            is_burst = (
                len(set(context.window.originals[rows].tolist())) >= LEAST_TEXTS and len(rows) >= least_posts
            )
            if is_burst or (len(rows) and not all(are_bursts[candidate] for candidate in own)):
                found.append(Development(number, sorted(own, key=lambda one: (-sources[one], one)), rows))
    return found


def _described(
    context: WindowContext,
    candidates: Candidates,
    verdicts: Verdicts,
    found: Sequence[Development],
    keep_rejected: bool,
) -> list[tuple[Event, int | None]]:
    used = {candidate for development in found for candidate in development.candidates}
    others = [
        one for one, why in enumerate(verdicts.reasons) if keep_rejected and one not in used and why != LONE
    ]
    leads = np.array([*(development.candidates[0] for development in found), *others], np.int64)
    if not len(leads):
        return []
    posts = [*(development.rows for development in found), *map(candidates.posts.row, others)]
    segments = [
        *(_segments(candidates, one.candidates) for one in found),
        *map(candidates.segments.row, others),
    ]
    features = {name: values[leads] for name, values in candidates.features.items()}
    revised = Candidates(
        rows_of(segments, candidates.segments.width),
        rows_of(posts, candidates.posts.width),
        candidates.observed[leads],
        candidates.expected[leads],
        features,
        candidates.weights,
    )
    scores = verdicts.scores[leads]
    for place, development in enumerate(found):
        scores[place] *= _growth(context, candidates, development)
    reasons = [None] * len(found) + [verdicts.reasons[candidate] or SCATTERED for candidate in others]
    events = describe(context, revised, Verdicts(scores, reasons), keep_rejected)
    return [(event, found[place].group if event.kept else None) for place, event in events.items()]


def _growth(context: WindowContext, candidates: Candidates, development: Development) -> float:
    """Of its size, from that of its strongest candidate."""
    lead = development.candidates[0]
    before = candidates.features["sources"][lead]
    after = before * len(development.rows) / len(candidates.posts.row(lead))
    sizes = size_of(context, np.array([before, after]))
    return float(sizes[1] / sizes[0])


def _segments(candidates: Candidates, joined: list[int]) -> Ints:
    """The candidates' segments in turns, of which a stronger candidate gets more."""
    rows = [candidates.segments.row(candidate) for candidate in joined]
    turns = np.concatenate([np.arange(len(row)) * (place + 1) + place for place, row in enumerate(rows)])
    return np.concatenate(rows)[np.argsort(turns, kind="stable")]
