"""A preset is a choice of stages; a detector is a preset with the user's files and stage."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from newsburst.detection.context import Candidates, Judged, Verdicts, WindowContext
from newsburst.detection.default.detector import detect_in
from newsburst.detection.learned import filter as learned
from newsburst.detection.learned.files import load_filter, shipped_filter
from newsburst.detection.paper import twevent
from newsburst.detection.paper.candidates import find_candidates
from newsburst.model.errors import UsageError
from newsburst.model.settings import Settings

Stage = Callable[[WindowContext, Judged], Judged]
"""Revises a window's candidates and verdicts, after the preset and before the tracker."""


@dataclass(frozen=True)
class Detector:
    run: Callable[[WindowContext], Judged | None]
    segmented: bool
    """Whether its contexts need segments and their history."""


def detector_for(settings: Settings) -> Detector:
    preset = _preset(settings)
    if settings.stage is None:
        return preset
    return replace(preset, run=partial(_revised, run=preset.run, stage=settings.stage))


def _revised(
    context: WindowContext, run: Callable[[WindowContext], Judged | None], stage: Stage
) -> Judged | None:
    if (judged := run(context)) is None:
        return None
    revised = stage(context, judged)
    if not isinstance(revised, Judged):
        raise UsageError(f"The stage gave {type(revised).__name__}; return the `Judged`, changed or not.")
    if {len(revised.verdicts.scores), len(revised.verdicts.reasons)} != {len(revised.candidates)}:
        raise UsageError("The stage must leave one score and one reason for each candidate.")
    return revised


def _preset(settings: Settings) -> Detector:
    if settings.preset == "default":
        return Detector(
            partial(detect_in, model=filter_for(settings), filters_reports=bool(settings.filter)), False
        )
    is_by_rule = settings.preset == "twevent" and not settings.filter
    judge = twevent.judge if is_by_rule else partial(learned.judge, model=filter_for(settings))
    return Detector(partial(_as_in_paper, wikipedia_factor=settings.preset == "duarte", judge=judge), True)


def _as_in_paper(
    context: WindowContext, wikipedia_factor: bool, judge: Callable[[WindowContext, Candidates], Verdicts]
) -> Judged | None:
    candidates = find_candidates(context, wikipedia_factor)
    return Judged(candidates, judge(context, candidates)) if candidates else None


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
