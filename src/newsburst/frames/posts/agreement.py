"""An event's frame: what its independent sources agree on."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

import polars as pl
from msgspec.structs import replace

from newsburst.frames.posts.circumstances import agreed_place, agreed_reasons, agreed_time, near
from newsburst.frames.posts.cues import Signs, signs_in
from newsburst.frames.posts.post import Post, lead_of
from newsburst.frames.posts.reports import reports_of
from newsburst.frames.posts.subtype import Subtype, mourning, subtype_of, worth_reading
from newsburst.frames.posts.tolls import casualties_of
from newsburst.frames.values.casualties import mentions_casualties
from newsburst.frames.values.places.gazetteer import is_country
from newsburst.frames.values.words import Words
from newsburst.model.frame import Frame, Place

Item = TypeVar("Item")

_GLANCE, _PANEL, _TOLL_SOURCES = 6, 32, 300
"""Sources read to rule a disaster out, to agree on what, where and when, and to follow the toll."""
_LARGE = 150
"""An event of so many sources is rare and full of comment, so more of it is read."""
_SPANS_OF_A_LABEL = 3


def frame_of(
    posts: pl.DataFrame, sources: Mapping[int, int], lang: str | None, earlier: Frame | None = None
) -> Frame | None:
    """The frame of one event, or None when it is no disaster.

    `sources` maps its rows of `posts`, in time order, to a number that copies and reposts share.
    `earlier` is the story's last frame: its toll history goes on, and its values fill what these posts omit.
    """
    rows = _firsts(sources)
    signs: dict[int, Signs] = {}
    if len(rows) < _LARGE and not worth_reading(_read_signs(posts, _spread(rows, _GLANCE), signs)):
        return None
    subtype = subtype_of(_read_signs(posts, _voters(rows), signs), earlier.type if earlier else None)
    return subtype and _frame(subtype, *_read(posts, sources, signs), lang, earlier)


def echo_of(
    posts: pl.DataFrame, sources: Mapping[int, int], lang: str | None, others: Sequence[Frame]
) -> Frame | None:
    """The frame of an event that only grieves or calls for help, where one of `others` tells over what."""
    rows = _firsts(sources)
    signs: dict[int, Signs] = {}
    if not all(
        mourning(_read_signs(posts, sample, signs)) for sample in (_spread(rows, _GLANCE), _voters(rows))
    ):
        return None
    panel, wider = _read(posts, sources, signs)
    place, _ = agreed_place(panel, lang, quorum=max(2, len(panel) / 4))
    kinds = {cue.kind for post in panel for cue in post.signs.cues}
    for other in others:
        if not (place and other.place and place.country == other.place.country):
            continue
        # Much else goes on in a country, so its name alone is too little.
        if other.type in kinds or (not is_country(place) and near(place, other.place)):
            subtype = Subtype(other.class_, other.type, frozenset([other.type]))
            return _frame(subtype, panel, wider, lang, None)
    return None


def without_posts(frame: Frame, post_ids: Collection[str]) -> Frame:
    """The frame without the words and figures of deleted posts."""
    spans = [span for span in frame.spans if span.post_id not in post_ids]
    quoted = {(span.label, span.text) for span in spans}
    place, time = frame.place, frame.time
    if place and ("PLACE", place.text) not in quoted:
        place = replace(place, text=place.name or "")
    if time and ("TIME", time.text) not in quoted:
        time = replace(time, text=time.iso or "")
    return replace(
        frame,
        place=place,
        time=time,
        casualties=casualties_of([r for r in frame.casualties.reports if r.post_id not in post_ids]),
        reason=frame.reason if ("REASON", frame.reason) in quoted else None,
        spans=spans,
    )


def _frame(
    subtype: Subtype, panel: list[Post], posts: list[Post], lang: str | None, earlier: Frame | None
) -> Frame:
    place, place_spans = agreed_place(panel, lang, max(min(1.5, len(panel) / 3), len(panel) / 12))
    if earlier is None or not _same_disaster(earlier, subtype, place):
        earlier = Frame(subtype.class_, subtype.type)
    if earlier.place and (place is None or is_country(place)):
        place = earlier.place
    on_topic = [
        post for post in panel if any(cue.weight and cue.kind in subtype.kinds for cue in post.signs.cues)
    ]
    triggers = [
        post.span(cue.first, cue.stop, subtype.class_, subtype.type)
        for post in on_topic[:_SPANS_OF_A_LABEL]
        for cue in [cue for cue in post.signs.cues if cue.weight and cue.kind in subtype.kinds][:1]
    ]
    time, time_spans = (earlier.time, []) if earlier.time else agreed_time(on_topic, lang, place)
    reasons = agreed_reasons(on_topic, lang)
    reports, toll_spans = reports_of(posts, subtype, place, lang, earlier.casualties.reports)
    groups = (triggers, place_spans, time_spans, toll_spans[::-1], reasons)
    return Frame(
        subtype.class_,
        subtype.type,
        place,
        time,
        casualties_of(reports),
        reasons[0].text if reasons else None,
        [span for spans in groups for span in spans[:_SPANS_OF_A_LABEL]],
    )


def _same_disaster(earlier: Frame, subtype: Subtype, place: Place | None) -> bool:
    """Linking goes by words, so a story can run from one earthquake into another."""
    moved = earlier.place and place and _apart(earlier.place, place)
    return earlier.class_ == subtype.class_ and not moved


def _apart(one: Place, other: Place) -> bool:
    return one.country != other.country or not (is_country(one) or is_country(other) or near(one, other))


def _read_signs(posts: pl.DataFrame, rows: list[int], known: dict[int, Signs]) -> list[Signs]:
    texts = posts["text"]
    known |= {row: signs_in(Words(lead_of(texts[row]))) for row in rows if row not in known}
    return [known[row] for row in rows]


def _read(
    posts: pl.DataFrame, sources: Mapping[int, int], signs: dict[int, Signs]
) -> tuple[list[Post], list[Post]]:
    """The sources that vote; and, from a wider circle that favours the latest, those with casualties."""
    rows = _firsts(sources)
    voters = _spread(_voters(rows), _PANEL)
    # An update may pass for a copy, when it changes nothing but the figure.
    copies = sorted(sources.keys() - rows)
    wider = sorted({*voters, *_mostly_late(rows, _TOLL_SOURCES), *_mostly_late(copies, _TOLL_SOURCES // 2)})
    texts = dict(zip(wider, map(lead_of, posts["text"][wider].to_list()), strict=True))
    counting = [row for row in wider if mentions_casualties(texts[row])]
    wanted = sorted({*voters, *counting})
    columns = [posts[name][wanted].to_list() for name in ("id", "time", "author")]
    read = dict(
        zip(
            wanted,
            map(Post, *columns, [texts[row] for row in wanted], [sources[row] for row in wanted]),
            strict=True,
        )
    )
    for row in read.keys() & signs.keys():
        read[row].signs = signs[row]
    return [read[row] for row in voters], [read[row] for row in counting]


def _firsts(sources: Mapping[int, int]) -> list[int]:
    return sorted({source: row for row, source in reversed(list(sources.items()))}.values())


def _mostly_late(rows: list[int], most: int) -> list[int]:
    late = most // 4
    return [*_spread(rows[:-late], most - late), *rows[-late:]]


def _voters(rows: Sequence[int]) -> list[int]:
    return _spread(rows, _PANEL if len(rows) < _LARGE else 3 * _PANEL)


def _spread(items: Sequence[Item], most: int) -> list[Item]:
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]
