"""Collecting each source's casualty figures."""

from collections import Counter

from newsburst.frames.posts.circumstances import is_elsewhere
from newsburst.frames.posts.claim import Claim
from newsburst.frames.posts.subtype import Subtype
from newsburst.frames.posts.tolls import history
from newsburst.frames.values.casualties import KINDS, Figure, figures_in
from newsburst.model.frame import Place, Report, Span

_MOST_REPORTS = 200
Heard = tuple[int, str, int]
"""A source, and the kind and number of a figure that it gave."""


def reports_of(
    posts: list[Claim],
    subtype: Subtype,
    place: Place | None,
    lang: str | None,
    earlier: list[Report],
    heard: list[Heard],
) -> tuple[list[Report], list[Span]]:
    """The story's reports in time order, and the spans of the latest. Adds the new figures to `heard`."""
    found: list[tuple[Claim, Figure]] = []
    known = set(heard)
    for post in posts:
        figures = _figures(post, lang)
        # Most copies only repeat their source's figures, and need no closer reading.
        new = {key: (post, f) for f in figures if (key := (post.source, f.kind, f.number)) not in known}
        if new and not _about_another(post, subtype, place):
            found += new.values()
            known.update(new)
            heard += new
    del heard[:-_MOST_REPORTS]
    reread = {post.id for post, _ in found}
    earlier = [report for report in earlier if report.post_id not in reread]
    # "Two officers killed" and "dozens dead" are no rivals to "12 dead".
    wholes = _merged(earlier, [pair for pair in found if pair[1].whole])
    floors = {kind: report.count for kind in KINDS for report in history(wholes, kind)[-1:]}
    found = [
        (post, f) for post, f in found if f.whole or floors.get(f.kind, 0) <= (0 if f.rough else f.number)
    ]
    spans = [post.span(figure.first, figure.stop, "CASUALTIES") for post, figure in found[-3:]]
    return _thinned(_merged(earlier, found)), spans


def _merged(earlier: list[Report], found: list[tuple[Claim, Figure]]) -> list[Report]:
    reports = [
        Report(f.kind, f.number, post.words.quote(f.first, f.stop), post.author, post.time, post.id)
        for post, f in found
    ]
    return sorted([*earlier, *reports], key=lambda report: report.time.timestamp() if report.time else 0)


def _figures(post: Claim, lang: str | None) -> list[Figure]:
    """A post's one figure of each kind."""
    figures = [
        figure
        for figure in figures_in(post.words, lang, [post.time.year])
        # "He has killed hundreds" is rhetoric.
        if not (figure.aside or (figure.rough and post.signs.loudest < 0.3))
    ]
    # The largest counts, for the others are its parts; but a "toll of" outranks the figure that it corrects.
    ranked = sorted(figures, key=lambda figure: (figure.headed, figure.number))
    return list({figure.kind: figure for figure in ranked}.values())


def _about_another(post: Claim, subtype: Subtype, place: Place | None) -> bool:
    kinds = {cue.kind for cue in post.signs.cues if cue.weight}
    other_kind = bool(kinds) and not any(map(subtype.could_be, kinds))
    return "past" in post.signs.marks or other_kind or is_elsewhere(post, place)


def _thinned(reports: list[Report]) -> list[Report]:
    """Keep a long story small: its latest reports, and of older ones those that confirmed a figure."""
    if len(reports) <= _MOST_REPORTS:
        return reports
    stood = {(kind, report.count) for kind in KINDS for report in history(reports, kind)}
    recent = {kind: [i for i, report in enumerate(reports) if report.kind == kind][-32:] for kind in KINDS}
    seen: Counter[tuple[str, int]] = Counter()
    kept = []
    for index, report in enumerate(reports):
        figure = report.kind, report.count
        seen[figure] += 1
        if index in recent[report.kind] or (figure in stood and seen[figure] <= 4):
            kept.append(report)
    return kept
