"""The few running stories that a look's posts can touch. A desk has thousands, and a look ten new posts."""

import numpy as np

from newsburst.detection.sparse import rows_of
from newsburst.kernels import Bools
from newsburst.stories.measuring.agreement import packed
from newsburst.stories.measuring.belonging import NONE, stories_near
from newsburst.stories.measuring.likeness import alike_pairs
from newsburst.stories.measuring.profiles import Profiles, profiles_of
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.matching import LEAST_COSINE_WITHOUT_WORDS
from newsburst.stories.tracking.tracks import Track, loose_places, owners_in, stacked

# Among fewer, choosing costs more than it saves.
FEWEST_TO_CHOOSE_FROM = 200


def are_nearby(findings: Findings, tracks: list[Track], profiles: Profiles) -> Bools:
    """Those that have just grown, hold a post of the window, could take one, or could match another."""
    window, wording = findings.context.window, findings.wording
    owners = owners_in(window, tracks)
    is_free = owners == NONE
    parts = [part for part in findings.parts if 2 * is_free[part.rows].sum() >= len(part.rows)]
    bursts = rows_of([part.rows[is_free[part.rows]] for part in parts], len(owners))
    both = stacked([profiles.data, profiles_of(wording, bursts).data])
    tallies = packed([*(track.dossier.tally for track in tracks), *(part.tally for part in parts)])
    is_loose = np.arange(len(both)) >= len(tracks)
    is_loose[loose_places(tracks, window.start.timestamp())] = True
    loose, everything = np.flatnonzero(is_loose), np.ones(len(both), np.bool_)

    is_nearby = np.array([track.has_grown for track in tracks] + [True] * len(parts))
    is_nearby[owners[~is_free]] = True
    is_nearby[stories_near(wording, profiles, np.flatnonzero(is_free), bursts.columns)] = True
    is_nearby[alike_pairs(both, tallies, loose, everything, is_loose, LEAST_COSINE_WITHOUT_WORDS)] = True
    return is_nearby[: len(tracks)]
