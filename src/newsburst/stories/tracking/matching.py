"""The one test of "the same happening": between bursts, between stories, and between the two."""

from collections.abc import Collection

import numpy as np

from newsburst.stories.measuring.agreement import packed
from newsburst.stories.measuring.likeness import FEATURES, alike_pairs, features_of
from newsburst.stories.measuring.profiles import Profiles, absorb
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.tracking.groups import Group
from newsburst.stories.tracking.judge import Judge, Question
from newsburst.stories.tracking.large_disasters import are_parts

# Under a half, because the network was taught to be strict where places or kinds differ.
LEAST_SAME = 0.35
# Most pairs lie under this and share no word or country. The network would join hardly any of them.
LEAST_COSINE_WITHOUT_WORDS = 0.45
CLASS_DIFFERS = FEATURES.index("class_differs")
Pair = tuple[int, int]
"""The older group's place first."""


def matched(
    wording: Wording, groups: list[Group], profiles: Profiles, loose: Collection[int], judge: Judge
) -> dict[int, Group]:
    """Merge likely pairs until none is left. Only a loose group can join an earlier one.

    Gives the groups that remain by their places, where `profiles` then has theirs.
    """
    groups = list(groups)
    is_left, is_loose = np.ones(len(groups), np.bool_), np.zeros(len(groups), np.bool_)
    is_loose[list(loose)] = True
    tallies = packed([group.tally for group in groups] if loose else [])
    likely: dict[Pair, float] = {}
    changed = np.flatnonzero(is_loose)
    while len(changed):
        pairs = alike_pairs(profiles, tallies, changed, is_left, is_loose, LEAST_COSINE_WITHOUT_WORDS)
        features = features_of(wording, profiles, tallies, pairs, judge.sieve(wording.is_desk), LEAST_SAME)
        answers = judge.same(Question(features, pairs[:, 0], pairs[:, 1], groups, wording.is_desk))
        # The labels hold few natural and man-made disasters that share a town and an hour.
        answers = answers * (1 - features[:, CLASS_DIFFERS])
        answers = np.maximum(answers, LEAST_SAME * are_parts(groups, pairs, features))
        is_likely = answers >= LEAST_SAME
        for pair, answer in zip(pairs[is_likely].tolist(), answers[is_likely].tolist(), strict=True):
            likely[min(pair), max(pair)] = answer
        if not (merges := _mutual(likely)):
            break
        for older, newer in merges:
            one, other = groups[older], groups[newer]
            groups[older] = Group(one.tracks + other.tracks, one.bursts + other.bursts)
        changed, gone = np.array(merges).T.copy()
        absorb(profiles, changed, profiles[gone])
        tallies[changed], is_left[gone] = packed([groups[older].tally for older, _ in merges]), False
        merged = {place for pair in merges for place in pair}
        likely = {pair: answer for pair, answer in likely.items() if merged.isdisjoint(pair)}
    return {place: groups[place] for place in np.flatnonzero(is_left).tolist()}


def _mutual(likely: dict[Pair, float]) -> list[Pair]:
    """The pairs in which each is the other's likeliest."""
    merges, spoken_for = [], set[int]()
    for pair in sorted(likely, key=likely.__getitem__, reverse=True):
        if spoken_for.isdisjoint(pair):
            merges.append(pair)
        spoken_for.update(pair)
    return sorted(merges)
