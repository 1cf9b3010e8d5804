"""Taking a look to the tracker."""

from collections.abc import Iterable

import numpy as np

from newsburst.detection.window import Window
from newsburst.kernels import Bools
from newsburst.pipeline.incremental.sliding import Look, Sliding
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.step import Step
from newsburst.stories.tracking.findings import findings_of
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.settled import NOTHING_SETTLED
from newsburst.stories.tracking.tracker import Tracker
from newsburst.stories.tracking.tracks import Track

# By so many sources a story has had its alert, if it is to get one soon. It then waits for the full looks.
KNOWN_SOURCES = 20


def follow(
    look: Look, sliding: Sliding, tracker: Tracker, frames: bool = True
) -> tuple[Step, Wording] | None:
    """None where the tracker is spared the look."""
    context, judged, is_glance, has_turned = look
    if not (judged or tracker.tracks):
        return None
    if is_glance and judged:
        is_known, posts = _are_known(context.window, tracker), judged.candidates.posts
        if all(is_known[posts.row(burst)].mean() >= 0.5 for burst in judged.kept):
            return None
    policy = Policy(frames, slides=True, keep_rejected=has_turned)
    settled = tracker.settled(context, judged) if judged else NOTHING_SETTLED
    findings = findings_of(context, judged, policy, settled, tracker.met_until)
    step = tracker.step(findings, policy)
    sliding.overlook(context, _are_known(context.window, tracker))
    return step, findings.wording


def are_held(window: Window, tracks: Iterable[Track]) -> Bools:
    """For each post, whether it is in one of these stories."""
    held = {id for track in tracks for _, id in track.held}
    return np.array([id in held for id in window.ids])


def _are_known(window: Window, tracker: Tracker) -> Bools:
    return are_held(window, (one for one in tracker.tracks if one.dossier.n_sources >= KNOWN_SOURCES))
