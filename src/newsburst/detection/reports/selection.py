"""Which of a window's posts are reports."""

from typing import NamedTuple

import numpy as np

from newsburst.detection.reports.sketches import Sketches
from newsburst.kernels import Bools, Floats, Ints

# How much a window's posts read like news on average, in a crowd's chatter and among outlets.
CHATTER, OUTLETS = 0.3, 0.55
# Amid chatter a report must read like one. Among outlets, nearly any post is one.
LEAST_NEWS_IN_CHATTER, LEAST_NEWS_AMONG_OUTLETS = 0.65, 0.15
# Of more, those that read most like news. The others may still join their stories.
MOST_REPORTS = 5000


class Reports(NamedTuple):
    rows: Ints
    sketches: Sketches
    places: Ints
    """By post, its place among them, or -1."""


def strictness_of(news: Floats) -> float:
    """From 0 among outlets to 1 in chatter."""
    return float(np.interp(news.mean(), (CHATTER, OUTLETS), (1, 0)))


def report_rows(news: Floats, is_eligible: Bools) -> Ints:
    least = np.interp(strictness_of(news), (0, 1), (LEAST_NEWS_AMONG_OUTLETS, LEAST_NEWS_IN_CHATTER))
    rows = np.flatnonzero(is_eligible & (news >= least))
    return np.sort(rows[np.argsort(-news[rows], kind="stable")[:MOST_REPORTS]])
