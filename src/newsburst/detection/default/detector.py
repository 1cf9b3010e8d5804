"""The default detector: a window's bursts, then the reports that no burst accounts for."""

import numpy as np

from newsburst.detection.context import Candidates, Judged, Verdicts, WindowContext
from newsburst.detection.default.burst import Bursts, measure_bursts, word_weights
from newsburst.detection.default.candidates import can_burst, candidates_of, find_bursts
from newsburst.detection.default.judge import NEVER_NEWS, judge, judge_reports, least_sources
from newsburst.detection.learned.filter import Filter
from newsburst.detection.reports.groups import group_reports, leading_words
from newsburst.detection.sparse import Rows, chosen
from newsburst.kernels import Floats


def detect_in(context: WindowContext, model: Filter, filters_reports: bool) -> Judged | None:
    """The shipped filter knows only bursts. One that a user has trained judges reports too."""
    if not (can_burst(context.window) or len(context.reports.rows)):
        return None
    bursts = measure_bursts(context)
    weights, is_free, judged = (
        word_weights(context, bursts),
        np.ones(len(context.window.posts), np.bool_),
        None,
    )
    if not context.is_desk and (found := find_bursts(context, bursts, weights)):
        candidates = candidates_of(context, bursts, weights, *found, are_bursts=True)
        judged = Judged(candidates, judge(context, candidates, model))
        for candidate, reason in enumerate(judged.verdicts.reasons):
            if reason is None or reason in NEVER_NEWS:
                is_free[candidates.posts.row(candidate)] = False

    groups = group_reports(context, is_free)
    if len(groups.sizes) and not context.heeds_lone_reports:
        groups = chosen(groups, np.flatnonzero(groups.sizes >= least_sources(context)))
    if not len(groups.sizes):
        return judged
    reports = reports_as_candidates(context, bursts, weights, groups)
    verdicts = judge_reports(context, reports, model if filters_reports else None)
    if not judged:
        return Judged(reports, verdicts)
    scores, reasons = np.append(judged.verdicts.scores, verdicts.scores), judged.verdicts.reasons
    return Judged(judged.candidates + reports, Verdicts(scores, reasons + verdicts.reasons))


def reports_as_candidates(
    context: WindowContext, bursts: Bursts, weights: Floats, groups: Rows
) -> Candidates:
    segments = leading_words(context.words, context.meanings.rarity, groups)
    return candidates_of(context, bursts, weights, segments, groups, are_bursts=False)
