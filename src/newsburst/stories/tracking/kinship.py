"""How near a story comes to the larger ones that run beside it, without being taken for one of them."""

import numpy as np

from newsburst.kernels import Floats
from newsburst.stories.measuring.agreement import packed
from newsburst.stories.measuring.likeness import FEATURES, LEAST_COSINE, alike_pairs, features_of
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.tracking.judge import Judge, Question
from newsburst.stories.tracking.tracks import Track, stacked

KINSHIP = ("kin_same", "kin_cosine", "kin_owned", "kin_country", "kin_kind")
"""The greatest among them. Kind counts unless the place differs, and country unless kind or region does."""
# A smaller story has hardly been announced.
LEAST_TEXTS = 3


def kinship_of(places: list[int], tracks: list[Track], wording: Wording) -> Floats:
    profiles = stacked(track.profile for track in tracks)
    tallies = packed([track.dossier.tally for track in tracks])
    kinship = np.zeros((len(places), len(KINSHIP)))
    for place, own in zip(places, kinship, strict=True):
        is_larger = profiles["texts"] >= max(profiles["texts"][place], LEAST_TEXTS)
        is_loose = np.ones(len(tracks), np.bool_)
        pairs = alike_pairs(profiles, tallies, np.array([place]), is_larger, is_loose, LEAST_COSINE)
        features = features_of(wording, profiles, tallies, pairs)
        pair = dict(zip(FEATURES, features.T, strict=True))
        measures = [
            np.sqrt(Judge().same(Question(features, pairs[:, 0], pairs[:, 1], (), wording.is_desk))),
            pair["cosine"],
            pair["owned_smaller"],
            pair["country_agrees"] * (1 - pair["kind_differs"]) * (1 - pair["region_differs"]),
            pair["kind_agrees"] * (1 - pair["country_differs"]) * (1 - pair["region_differs"]),
        ]
        own[:] = np.max(measures, axis=1, initial=0)
    return kinship
