"""Which disasters an article tells of, and in which stretches."""

from msgspec.structs import replace

from newsburst.frames.articles.excerpts import STRETCH_WORDS, Excerpt
from newsburst.frames.articles.particulars import filled, scene_of
from newsburst.frames.reading.figures import figures_of
from newsburst.frames.reading.reader import Reading, read
from newsburst.frames.reading.relevance import is_elsewhere, is_of_kind
from newsburst.frames.reading.scheme import TYPE_OF, class_of
from newsburst.model.frame import Frame, Place, Span, Time
from newsburst.sources.article import NewsArticle
from newsburst.text.sentences import stretches_of

# Past the lead, a report without a scene and a toll must be this sure to begin a frame.
SURE = 0.8


def frames_in(article: NewsArticle, excerpts: list[Excerpt], lang: str | None) -> list[Frame]:
    """The main one first."""
    events: list[tuple[Frame, list[Excerpt]]] = []
    for excerpt in excerpts:
        reading, status = excerpt.reading, excerpt.reading.status
        alike = (own for frame, own in events if _continues(reading, own[0].reading.kind, frame.place))
        if own := next(alike, None):
            if status not in ("past", "denied") and reading.statuses.none < 0.5:
                own.append(excerpt)
        elif status and (excerpt.start == 0 or _begins(reading, lang, is_first=not events)):
            frame = Frame(class_of(reading.kind), TYPE_OF[reading.kind], status=status)
            events.append((replace(frame, place=scene_of([excerpt], article, lang)[0]), [excerpt]))
    return [_with_spans(filled(frame, own, article, lang), own) for frame, own in events]


def with_values(frames: list[Frame], article: NewsArticle, lang: str | None) -> list[Frame]:
    """A user's tagger found these. Each gets the values of the stretches in which its spans lie."""
    stretches = list(stretches_of(article.text, STRETCH_WORDS)) if frames else []
    excerpts = list(map(Excerpt, [start for start, _ in stretches], read([text for _, text in stretches])))
    found = []
    for frame in frames:
        own = [
            excerpt
            for excerpt, (start, text) in zip(excerpts, stretches, strict=True)
            if any(start <= span.start < start + len(text) for span in frame.spans)
        ]
        valued, tagged = filled(frame, own, article, lang), {s.label: s.text for s in reversed(frame.spans)}
        place = valued.place or (Place(tagged["PLACE"]) if "PLACE" in tagged else None)
        time = valued.time or (Time(tagged["TIME"]) if "TIME" in tagged else None)
        found.append(replace(valued, place=place, time=time, reason=tagged.get("REASON"), spans=frame.spans))
    return found


def _continues(reading: Reading, kind: str, place: Place | None) -> bool:
    return reading.status is None or (is_of_kind(reading, kind) and not is_elsewhere(reading, place))


def _begins(reading: Reading, lang: str | None, is_first: bool) -> bool:
    """Beside another disaster, only a scene and a toll of its own set one apart."""
    if reading.status != "reported" or not reading.stretches("trigger"):
        return False
    is_whole = bool(reading.stretches("scene") and figures_of(reading, lang))
    return is_whole or (is_first and reading.statuses.reported > SURE)


def _with_spans(frame: Frame, excerpts: list[Excerpt]) -> Frame:
    """Its triggers too, in text order. Where two would overlap, the later gives way."""
    spans: list[Span] = []
    triggers = [
        one.span(*trigger[:2], frame.class_, frame.type)
        for one in excerpts
        if one.reading.status and (trigger := one.reading.likeliest("trigger"))
    ]
    for span in sorted([*triggers, *frame.spans], key=lambda span: span.start):
        if (cut := spans[-1].end - span.start if spans else 0) <= 0:
            spans.append(span)
        elif rest := span.text[cut:].lstrip():
            spans.append(replace(span, start=span.end - len(rest), text=rest))
    return replace(frame, spans=spans)
