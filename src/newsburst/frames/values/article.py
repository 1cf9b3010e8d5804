"""Turning the spans of an article's frame into its place, time, casualties and reason."""

import re
from datetime import date, datetime
from functools import lru_cache

from msgspec.structs import replace

from newsburst.frames.values.casualties import KINDS, Figure, figures_in, mentions_casualties
from newsburst.frames.values.places.choice import Vote, choose
from newsburst.frames.values.places.mentions import Mention, mentions_in
from newsburst.frames.values.times import days_in, local_day
from newsburst.frames.values.words import Words
from newsburst.model.frame import Casualties, Frame, Place, Report, Span, Time

_SENTENCE_END = re.compile(r"[.।|!?\n](?<!\b[A-Z]\.)(?<!Rs\.)(?!(?<=\.)[\da-z])")
_DATELINE_END = re.compile(r"\s*(?:[:।|(]|, \w+ \d|(?<=[\u0b80-\u0bff]),)")
_BYLINE = re.compile(r"(?:সংস্থা|সংবাদদাতা|রিপোর্টার|वृत्तसंस्था|वृत्तसेवा|प्रतिनिधी)\W*$")
_YEAR = re.compile(r"\d{4}(?<![\d_]\d{4})(?![\d_]|/\D)")  # Not one inside a link or a file name.
_REACH = 70
"""Characters read on each side of a span, within its sentence."""
_OPENING = 160
"""Characters within which an article gives its dateline and the date of its issue."""
_FIRST_SPANS = 5
"""An article leads with its facts; later spans are mostly background."""


def resolve(frame: Frame, text: str, lang: str, written: datetime | None = None) -> Frame:
    """The frame with the values that its spans stand for. `written` is the article's own time, if known."""
    spans: dict[str, list[Span]] = {"PLACE": [], "TIME": [], "CASUALTIES": [], "REASON": []}
    triggers: list[Span] = []
    for span in frame.spans:
        spans.get(span.label, triggers).append(span)
    place = _place(spans["PLACE"][:_FIRST_SPANS], text, lang)
    issued, start, end = _issue(text[: _OPENING + 20], lang)
    today = issued or (local_day(written, place) if written else None)
    times = [span for span in spans["TIME"] if span.end <= start or span.start >= end]
    time = _time(times[:_FIRST_SPANS], text, lang, today)
    years = [today.year] if today else []
    years += [int(time.iso[:4])] if time and time.iso else []
    passages = _passages([*spans["CASUALTIES"][:_FIRST_SPANS], *triggers[:1]], text)
    return replace(
        frame,
        place=place,
        time=time,
        casualties=_casualties(passages, lang, years, written),
        reason=spans["REASON"][0].text if spans["REASON"] else None,
    )


def _place(spans: list[Span], text: str, lang: str) -> Place | None:
    votes = []
    for rank, span in enumerate(spans):
        # A dateline says where the reporter is, which in a great city may be far from the event.
        dateline = span.start < _OPENING and (
            _DATELINE_END.match(text, span.end) or _BYLINE.search(text, 0, span.start)
        )
        for mention in _mentions(span.text):
            weight = 1 / (1 + 0.3 * rank)
            if dateline and len(span.text) < 25:
                weight = 0.1 if max(mention.readings.values()) > 6.5 else 0.4
            votes.append(Vote(mention, span.text, rank, weight, trust=1.2))
    choice = choose(votes, lang, quorum=0, share=0.14) if votes else None
    if choice:
        return choice.place(choice.votes[0].text)
    return Place(spans[0].text) if spans else None


@lru_cache(maxsize=1 << 12)
def _mentions(text: str) -> list[Mention]:
    return mentions_in(Words(text))


@lru_cache(maxsize=16)
def _issue(text: str, lang: str) -> tuple[date | None, int, int]:
    """The date that an article bears, with the extent of the text that gives it."""
    if _YEAR.search(text, 0, _OPENING):
        words = Words(text)
        if stamps := [day for day in days_in(words, lang, None) if day.stamp]:
            return stamps[0].date, *words.extent(stamps[0].first, stamps[-1].stop)
    return None, 0, 0


def _time(spans: list[Span], text: str, lang: str, today: date | None) -> Time | None:
    """The first day named, other than that of a statement or a forecast."""
    fallback = None
    for span in spans:
        start = max(text.rfind(" ", 0, max(span.start - 9, 0)), 0, span.start - 40)
        words = Words(text[start : span.end + 12])
        days = [
            day
            for day in days_in(words, lang, today)
            if span.start <= start + words.extent(day.first, day.stop)[0] < span.end
            and not (today and day.date and day.date > today)
        ]
        if days:
            # "Wednesday (8 May)": the longer expression is the surer.
            day = max(days, key=lambda day: (day.date is not None, day.stop - day.first > 1))
            time = Time(span.text, day.date.isoformat() if day.date else None)
            if not day.spoken:
                return time
            fallback = fallback or Time(span.text)
    return fallback or (Time(spans[0].text) if spans else None)


def _passages(spans: list[Span], text: str) -> list[str]:
    extents: list[list[int]] = []
    for span in sorted(spans, key=lambda span: span.start):
        start, end = _surroundings(span, text)
        if extents and start <= extents[-1][1]:
            extents[-1][1] = max(end, extents[-1][1])
        else:
            extents.append([start, end])
    return [text[start:end] for start, end in extents]


def _surroundings(span: Span, text: str) -> tuple[int, int]:
    """Its sentence, or as many whole words of it as are within reach."""
    start, end = max(span.start - _REACH, 0), span.end + _REACH
    if start:
        start = text.find(" ", start, span.start) + 1 or span.start
    if end < len(text):
        end = max(text.rfind(" ", span.end, end), span.end)
    for opening in _SENTENCE_END.finditer(text, start, span.start):
        start = opening.end()
    closing = _SENTENCE_END.search(text, span.end, end)
    return start, closing.start() if closing else end


def _casualties(passages: list[str], lang: str, years: list[int], written: datetime | None) -> Casualties:
    words = Words(" . ".join(filter(mentions_casualties, passages)))
    figures = figures_in(words, lang, years)
    # Background counts only where the article has nothing else, as one about a past disaster has not.
    figures = [figure for figure in figures if not figure.aside] or figures[:3]
    reports: dict[tuple[str, int], Report] = {}
    by_kind: dict[str, list[Figure]] = {kind: [] for kind in KINDS}
    for figure in figures:
        kind, number, first, stop = figure[:4]
        by_kind[kind].append(figure)
        if (kind, number) not in reports:
            reports[kind, number] = Report(kind, number, words.quote(first, stop), time=written)
    dead, injured, missing = map(_toll, by_kind.values())
    return Casualties(dead, injured, missing, reports=list(reports.values()))


def _toll(figures: list[Figure]) -> int | None:
    """The article's first figure, unless that is a part of the next or a headline's rounding of it."""
    if not figures:
        return None
    first, second = (figures * 2)[:2]
    exact = first.rough and not second.rough
    larger = first.number < second.number <= first.number * (1.25 if first.whole else 4)
    return second.number if exact or larger else first.number
