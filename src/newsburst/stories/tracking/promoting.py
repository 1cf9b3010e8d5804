"""The lone reports that make a story after all: an earlier one bears them out, or they tell of deaths."""

from newsburst.detection.context import Judged, Verdicts, WindowContext
from newsburst.detection.default.judge import FOLLOWED_UP, LEAST_NEWS
from newsburst.frames.posts.voters import evenly
from newsburst.frames.reading.figures import figures_of
from newsburst.kernels import Ints
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.waiting import Lone

SAMPLED = 24


def promoted(
    context: WindowContext, judged: Judged, settled: set[int], partners: dict[int, list[Lone]], claims: Claims
) -> Judged:
    if not (lone := [candidate for candidate in judged.lone if candidate not in settled]):
        return judged
    posts, reasons = judged.candidates.posts, list(judged.verdicts.reasons)
    firsts, among = (posts.columns[posts.offsets[some]] for some in (lone, judged.lone))
    is_news = context.news >= LEAST_NEWS
    grave = _grave(firsts[is_news[firsts]], among[is_news[among]], claims)
    for candidate, row in zip(lone, firsts.tolist(), strict=True):
        earlier = partners.get(candidate)
        if row in grave or (earlier and _is_borne_out(context, posts.row(candidate), earlier)):
            reasons[candidate] = None
    return Judged(judged.candidates, Verdicts(judged.verdicts.scores, reasons))


def _grave(rows: Ints, among: Ints, claims: Claims) -> set[int]:
    """The reports of deaths. Who has collected disasters wants each of them, so there any will do."""
    if not len(rows):
        return set()
    sample = evenly(among.tolist(), SAMPLED)
    is_collected = len(sample) > 1 and 2 * sum(claims.are_alarming([[row] for row in sample])) > len(sample)
    rows = rows if is_collected else claims.with_figures(rows)
    return {
        row
        for row, claim in zip(rows.tolist(), claims.of(rows), strict=True)
        if claim.reading.status == "reported"
        and (is_collected or any(figure.kind == "dead" for figure in figures_of(claim.reading, None)))
    }


def _is_borne_out(context: WindowContext, rows: Ints, earlier: list[Lone]) -> bool:
    window = context.window
    texts = {*window.fingerprints[rows].tolist(), *(one.source for one in earlier)}
    authors = {*window.posts["author"].gather(rows), *(one.author for one in earlier)}
    return len(texts) >= (2 if len(authors) > 1 or None in authors else FOLLOWED_UP)
