"""The toll that stands, given what each source said and when."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence

from newsburst.model.frame import TOLLS, Casualties, Report

_RECENT = 16
"""Reports of one kind that still have a say."""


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
            tolls[kind] = lone[-1].count
            unconfirmed.append(kind)
    words = {kind: word for kind, word in vague.items() if kind not in tolls}
    return Casualties(**tolls, unconfirmed=unconfirmed, reports=list(reports), vague=words)


def history(reports: Sequence[Report], kind: str) -> list[Report]:
    """The figures that stood in turn, oldest first, each as the report that confirmed it."""
    stood: list[Report] = []
    recent: deque[Report] = deque(maxlen=_RECENT)
    for report in reports:
        if report.kind != kind:
            continue
        recent.append(report)
        if (not stood or report.count != stood[-1].count) and _takes_over(report.count, list(recent), stood):
            stood.append(report)
    return stood


def _takes_over(count: int, recent: list[Report], stood: list[Report]) -> bool:
    held = sum(report.count == stood[-1].count for report in recent) if stood else 0
    if stood and count < stood[-1].count and stood[-1] in recent:
        recent = recent[recent.index(stood[-1]) + 1 :]
    since = recent[[report.count for report in recent].index(count) :]
    # A source backs only the last figure that it gave.
    backing = Counter({report.source or report.post_id: report.count for report in since}.values())
    if backing[count] < 2:
        return False
    if not stood:
        return True
    standing = stood[-1].count
    ours, theirs = backing[count], backing[standing]
    if count > standing:
        return ours > theirs if count > 3 * standing else 2 * ours >= theirs
    # Old figures keep circulating and parts of a toll get quoted, so these must show that they correct it.
    stale = any(report.count == count for report in stood)
    partial = count * 2 < standing and not since[-1].is_total
    return ours > (2 + 2 * theirs + held // 3 if stale or partial else theirs)
