"""The one test of "the same happening": between bursts, between stories, and between the two."""

from collections.abc import Collection

import numpy as np

from newsburst.stories.measuring.agreement import packed
from newsburst.stories.measuring.likeness import FEATURES, alike_pairs
from newsburst.stories.measuring.profiles import Profiles, pooled
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.tracking.groups import Group
from newsburst.stories.tracking.judge import Judge, Question
from newsburst.stories.tracking.large_disasters import are_parts

# Under a half, because the network was taught to be strict where places or kinds differ.
LEAST_SAME = 0.35
# Most pairs lie under this and share no word or country. The network would join hardly any of them.
LEAST_COSINE_WITHOUT_WORDS = 0.45
CLASS_DIFFERS = FEATURES.index("class_differs")


def matched(
    wording: Wording,
    groups: list[Group],
    profiles: Profiles,
    loose: Collection[int],
    judge: Judge,
) -> tuple[list[Group], Profiles]:
    """Merge the likeliest pair until none is likely. Only a loose group can join an earlier one."""
    groups, profiles = list(groups), profiles.copy()
    is_left, is_loose = np.ones(len(groups), np.bool_), np.zeros(len(groups), np.bool_)
    is_loose[list(loose)] = True
    tallies = packed([group.tally for group in groups] if loose else [])
    likely: dict[tuple[int, int], float] = {}
    changed, directions = np.flatnonzero(is_loose), profiles["direction"].copy()
    while len(changed):
        pairs, features = alike_pairs(
            wording, profiles, directions, tallies, changed, is_left, is_loose, LEAST_COSINE_WITHOUT_WORDS
        )
        answers = judge.same(Question(features, pairs[:, 0], pairs[:, 1], groups, wording.is_desk))
        # The labels hold few natural and man-made disasters that share a town and an hour.
        answers = answers * (1 - features[:, CLASS_DIFFERS])
        answers = np.maximum(answers, LEAST_SAME * are_parts(groups, pairs, features))
        is_likely = answers >= LEAST_SAME
        for pair, answer in zip(pairs[is_likely].tolist(), answers[is_likely].tolist(), strict=True):
            likely[min(pair), max(pair)] = answer
        if not likely:
            break
        older, newer = max(likely, key=likely.__getitem__)
        one, other = groups[older], groups[newer]
        groups[older], is_left[newer] = Group(one.tracks + other.tracks, one.bursts + other.bursts), False
        profiles[older] = pooled(profiles[older : older + 1], profiles[newer : newer + 1])[0]
        directions[older] = profiles[older]["direction"]
        likely = {pair: answer for pair, answer in likely.items() if older not in pair and newer not in pair}
        changed, tallies[older] = np.array([older]), packed([groups[older].tally])[0]
    return [group for group, stays in zip(groups, is_left, strict=True) if stays], profiles[is_left]
