"""A preset is a choice of stages; a detector is a preset with the user's files."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from newsburst.detection.default import candidates as default_candidates
from newsburst.detection.default import judge as default_judge
from newsburst.detection.learned import filter as learned
from newsburst.detection.learned.files import load_filter, shipped_filter
from newsburst.detection.paper import candidates as paper_candidates
from newsburst.detection.paper import twevent
from newsburst.detection.scene import Candidates, Scene, Verdicts
from newsburst.model.errors import UsageError
from newsburst.model.settings import Settings


@dataclass(frozen=True)
class Detector:
    find: Callable[[Scene], Candidates | None]
    judge: Callable[[Scene, Candidates], Verdicts]
    segmented: bool
    """Whether its scenes need segments and their history."""

    def __call__(self, scene: Scene) -> tuple[Candidates, Verdicts] | None:
        candidates = self.find(scene)
        return (candidates, self.judge(scene, candidates)) if candidates else None


def detector_for(settings: Settings) -> Detector:
    if settings.preset == "default":
        judge = partial(default_judge.judge, model=filter_for(settings))
        return Detector(default_candidates.find_candidates, judge, False)
    find = partial(paper_candidates.find_candidates, wikipedia_factor=settings.preset == "duarte")
    if settings.preset == "twevent" and not settings.filter:
        return Detector(find, twevent.judge, True)
    return Detector(find, partial(learned.judge, model=filter_for(settings)), True)


def filter_for(settings: Settings) -> learned.Filter:
    if not settings.filter:
        return shipped_filter(settings.preset)
    model = load_filter(settings.filter)
    if model.preset != settings.preset:
        raise UsageError(
            f"{settings.filter} judges the candidates of the preset {model.preset}, not {settings.preset}; "
            f"run with --preset {model.preset}, or train a filter on this preset's candidates."
        )
    return model
