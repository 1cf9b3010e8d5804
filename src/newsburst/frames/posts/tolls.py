"""The toll that stands, given what each source said and when."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from itertools import dropwhile
from math import ceil

from newsburst.model.frame import TOLLS, Casualties, Report

_RECENT = 16
"""Reports of one kind that still have a say."""
_NEAR, _STEEPEST_CORRECTION = 0.9, 5


def casualties_of(
    reports: Sequence[Report], open_kinds: Collection[str] = TOLLS, vague: Mapping[str, str] = {}
) -> Casualties:
    """Of each kind, the latest figure that two sources back; else, of the `open_kinds`, the latest."""
    tolls: dict[str, int] = {}
    unconfirmed = []
    for kind in TOLLS:
        if stood := history(reports, kind):
            tolls[kind] = stood[-1].count
        elif kind in open_kinds and (lone := [report for report in reports if report.kind == kind]):
            tolls[kind] = _unbacked([report.count for report in lone])
            unconfirmed.append(kind)
    words = {kind: word for kind, word in vague.items() if kind not in tolls}
    return Casualties(**tolls, unconfirmed=unconfirmed, reports=list(reports), vague=words)


def history(reports: Sequence[Report], kind: str) -> list[Report]:
    """The figures that stood in turn, oldest first, each as the report that confirmed it."""
    stood: list[Report] = []
    recent: deque[Report] = deque(maxlen=_RECENT)
    said: set[int] = set()
    overtaken: set[int] = set()
    for report in reports:
        if report.kind != kind:
            continue
        recent.append(report)
        said.add(report.count)
        if not stood or report.count > stood[-1].count:
            takes_over = _rises(list(recent), stood[-1].count if stood else -1)
        else:
            takes_over = report.count < stood[-1].count and _falls(list(recent), stood[-1], overtaken)
        if takes_over:
            # After a leap, which may be a rumour, only what stood before is taken for out of date.
            overtaken |= {
                report.count,
                *(count for count in said if report.count / 2 <= count < report.count),
            }
            stood.append(report)
    return stood


def _unbacked(counts: list[int]) -> int:
    """The latest, unless a higher one has been given more often: a part, or another incident, is likelier."""
    said = Counter(counts)
    return next(
        (count for count in reversed(counts) if count > counts[-1] and said[count] > said[counts[-1]]),
        counts[-1],
    )


def _backing(recent: list[Report], counts: Collection[int]) -> Counter[int]:
    """From the first report of one of these counts. A source backs only the last figure that it gave."""
    since = dropwhile(lambda report: report.count not in counts, recent)
    return Counter({report.source or report.post_id: report.count for report in since}.values())


def _rises(recent: list[Report], standing: int) -> bool:
    """While a toll climbs, no two sources may give the same figure. One a little short bears the last out."""
    count = recent[-1].count
    near = range(max(ceil(_NEAR * count), standing + 1) if standing >= 0 else count, count + 1)
    backing = _backing(recent, near)
    ours, theirs = sum(backing[figure] for figure in backing if figure in near), backing[standing]
    return ours >= 2 and (ours > theirs if count > 3 * standing else 2 * ours >= theirs)


def _falls(recent: list[Report], standing: Report, overtaken: set[int]) -> bool:
    """Old figures keep circulating and parts of a toll get quoted, so a fall must show that it corrects."""
    count, held = recent[-1].count, sum(report.count == standing.count for report in recent)
    backing = _backing(recent[recent.index(standing) + 1 :] if standing in recent else recent, [count])
    ours, theirs = backing[count], backing[standing.count]
    is_partial = count * (_STEEPEST_CORRECTION if recent[-1].is_total else 2) < standing.count
    return ours >= 2 and ours > (2 + 2 * theirs + held // 3 if count in overtaken or is_partial else theirs)
