"""Collecting each source's casualty figures."""

from collections import Counter
from typing import NamedTuple

from newsburst.frames.posts.claim import Claim
from newsburst.frames.posts.tolls import history
from newsburst.frames.reading.figures import Figure
from newsburst.frames.reading.quoting import is_of_some, report_of, wording_of
from newsburst.model.frame import TOLLS, Report, Span

MOST_REPORTS = 200


class Given(NamedTuple):
    claim: Claim
    figure: Figure

    def report(self) -> Report:
        claim = self.claim
        return report_of(self.figure, claim.reading, claim.author, claim.time, claim.id, claim.link)

    def words(self) -> str:
        return self.claim.reading.passage.quote(self.figure.first, self.figure.stop)

    def span(self) -> Span:
        return self.claim.span(*wording_of(self.figure, self.claim.reading), "CASUALTIES")


def with_reports(earlier: list[Report], given: list[Given]) -> list[Report]:
    """A story's reports in time order, with these new counts."""
    reread = {claim.id for claim, _ in given}
    earlier = [report for report in earlier if report.post_id not in reread]
    # "Two officers killed" is no rival to "12 dead".
    whole, some = (
        [one.report() for one in given if is_of_some(one.figure, one.claim.reading) == wanted]
        for wanted in (False, True)
    )
    stated = in_order([*earlier, *whole])
    floors = {kind: report.count for kind in {one.kind for one in some} for report in history(stated, kind)}
    return _thinned(in_order([*stated, *(one for one in some if one.count >= floors.get(one.kind, 0))]))


def in_order(reports: list[Report]) -> list[Report]:
    return sorted(reports, key=lambda report: report.time.timestamp() if report.time else 0)


def _thinned(reports: list[Report]) -> list[Report]:
    """Keep a long story small: its latest reports, and of older ones those that confirmed a figure."""
    if len(reports) <= MOST_REPORTS:
        return reports
    stood = {(kind, report.count) for kind in TOLLS for report in history(reports, kind)}
    recent = {kind: [i for i, report in enumerate(reports) if report.kind == kind][-32:] for kind in TOLLS}
    seen: Counter[tuple[str, int]] = Counter()
    kept = []
    for index, report in enumerate(reports):
        figure = report.kind, report.count
        seen[figure] += 1
        if index in recent[report.kind] or (figure in stood and seen[figure] <= 4):
            kept.append(report)
    return kept
