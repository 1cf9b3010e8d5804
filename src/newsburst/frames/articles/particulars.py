"""A frame's place, day, casualties and cause, from the stretches that tell of it."""

from msgspec.structs import replace

from newsburst.frames.articles.excerpts import Excerpt
from newsburst.frames.homes import country_of_link, homes_of
from newsburst.frames.places.choice import place_in
from newsburst.frames.reading.figures import Figure, figures_of
from newsburst.frames.reading.quoting import report_of, wording_of
from newsburst.frames.values.days import day_at, issue_date, local_day
from newsburst.model.frame import TOLLS, Casualties, Frame, Place, Span, Time
from newsburst.sources.article import NewsArticle
from newsburst.text.passage import Passage

OPENING = 300
"""Characters within which an article bears its date."""
SURE_WORDS = 0.9
"""The chance from which words that cannot be resolved are still shown as the place or the day."""


def filled(frame: Frame, excerpts: list[Excerpt], article: NewsArticle, lang: str | None) -> Frame:
    """With the place, day, casualties and cause that these stretches give, and their spans."""
    place, place_spans = scene_of(excerpts, article, lang)
    time, time_spans = _time(excerpts, article, lang, place)
    figures = _figures(excerpts, lang) if frame.status == "reported" else {}
    causes = [one.span(*cause[:2], "REASON") for one in excerpts if (cause := one.reading.likeliest("cause"))]
    counting = [one.span(*wording_of(figure, one.reading), "CASUALTIES") for one, figure in figures.values()]
    return replace(
        frame,
        place=place,
        time=time,
        casualties=_casualties(figures, article),
        reason=causes[0].text if causes else None,
        spans=[*place_spans, *time_spans, *causes[:1], *counting],
    )


def scene_of(
    excerpts: list[Excerpt], article: NewsArticle, lang: str | None
) -> tuple[Place | None, list[Span]]:
    homes = homes_of(lang, [country_of_link(article.link)])
    for one in excerpts:
        if choice := place_in(one.reading.passage, one.reading.mentions, homes):
            spans = [one.span(vote.mention.first, vote.mention.stop, "PLACE") for vote in choice.votes]
            return choice.place(spans[0].text if choice.named else None), spans
    for one in excerpts:
        if (scene := one.reading.likeliest("scene")) and scene.chance > SURE_WORDS:
            span = one.span(scene.first, scene.stop, "PLACE")
            return Place(span.text), [span]
    return None, []


def _time(
    excerpts: list[Excerpt], article: NewsArticle, lang: str | None, place: Place | None
) -> tuple[Time | None, list[Span]]:
    """Against the date that the article bears, which is not itself the event's."""
    stretches = [(one, stretch) for one in excerpts for stretch in one.reading.stretches("day")]
    opening = Passage.of(article.text[:OPENING]) if stretches else None
    issue = opening and issue_date(opening, lang)
    today = issue.date if issue and issue.date else article.time and local_day(article.time, place)
    found = []
    for one, stretch in stretches:
        if not (issue and one.start == 0 and stretch.first < issue.stop and issue.first < stretch.stop):
            day = day_at(one.reading.passage, stretch.first, stretch.stop, lang, today)
            if not day and stretch.chance < SURE_WORDS:
                continue
            span = one.span((day or stretch).first, (day or stretch).stop, "TIME")
            found.append((Time(span.text, day.date.isoformat() if day and day.date else None), [span]))
    return min(found, key=lambda time: time[0].iso is None, default=(None, []))


def _figures(excerpts: list[Excerpt], lang: str | None) -> dict[str, tuple[Excerpt, Figure]]:
    """An article leads with its toll, unless that is only a word."""
    found: dict[str, tuple[Excerpt, Figure]] = {}
    for one in excerpts:
        uncounted = [kind for kind in TOLLS if kind not in found or not found[kind][1].count]
        for figure in figures_of(one.reading, lang, uncounted) if one.reading.status == "reported" else ():
            if figure.kind not in found or (figure.count and not figure.is_implied):
                found[figure.kind] = one, figure
    return found


def _casualties(figures: dict[str, tuple[Excerpt, Figure]], article: NewsArticle) -> Casualties:
    reports, vague = [], {}
    for kind, (one, figure) in figures.items():
        if figure.count:
            reports.append(report_of(figure, one.reading, None, article.time, None, article.link))
        else:
            vague[kind] = one.reading.passage.quote(figure.first, figure.stop)
    return Casualties(
        **{one.kind: one.count for one in reports}, unconfirmed=[], reports=reports, vague=vague
    )
