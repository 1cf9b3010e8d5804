"""Deciding which candidates are news."""

from newsburst.detection.scene import Candidates, Scene, Verdicts


def judge(scene: Scene, candidates: Candidates) -> Verdicts:
    features = candidates.features
    weak = (features["phrases"] < 2) | (features["sources"] < 5) | (features["surprise"] < 12)
    scores = features["surprise"] / (features["surprise"] + 50)
    return Verdicts(scores, ["too weak a burst" if is_weak else None for is_weak in weak])
