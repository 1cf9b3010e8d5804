"""The lone reports that make a story after all: they tell of deaths, or an earlier one bears them out."""

from collections.abc import Set

from newsburst.detection.context import Judged, WindowContext
from newsburst.detection.default.judge import FOLLOWED_UP, LEAST_NEWS
from newsburst.frames.posts.voters import evenly
from newsburst.frames.reading.figures import figures_of
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.waiting import Lone

SAMPLED = 24


def grave_candidates(context: WindowContext, judged: Judged, waiting: Set[int], claims: Claims) -> list[int]:
    """The reports of deaths. Who has collected disasters wants each of them, so there any will do."""
    posts, lone = judged.candidates.posts, judged.lone
    firsts = posts.columns[posts.offsets[lone]].tolist()
    reports = {row: one for row, one in zip(firsts, lone, strict=True) if context.news[row] >= LEAST_NEWS}
    if not (rows := [row for row, one in reports.items() if one not in waiting]):
        return []
    sample = evenly(list(reports), SAMPLED)
    is_collected = len(sample) > 1 and 2 * sum(claims.are_alarming([[row] for row in sample])) > len(sample)
    rows = rows if is_collected else claims.with_figures(rows)
    return [
        reports[row]
        for row, claim in zip(rows, claims.of(rows), strict=True)
        if claim.reading.status == "reported"
        and (is_collected or any(figure.kind == "dead" for figure in figures_of(claim.reading, None)))
    ]


def borne_out_candidates(
    context: WindowContext, judged: Judged, partners: dict[int, list[Lone]]
) -> list[int]:
    window, found = context.window, []
    authors = window.posts["author"]
    for candidate in filter(partners.__contains__, judged.lone):
        rows, earlier = judged.candidates.posts.row(candidate).tolist(), partners[candidate]
        texts = {*window.fingerprints[rows].tolist(), *(one.source for one in earlier)}
        voices = {*(authors[row] for row in rows), *(one.author for one in earlier)}
        if len(texts) >= (2 if len(voices) > 1 or None in voices else FOLLOWED_UP):
            found.append(candidate)
    return found
