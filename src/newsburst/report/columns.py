"""Events, stories and articles as rows of a table, with a column for each value of the frame."""

from collections.abc import Mapping, Sequence

import msgspec
import polars as pl

from newsburst.model.event import Event
from newsburst.model.frame import Casualties, Frame, Place
from newsburst.model.story import Story
from newsburst.report.summary import day_of

_TEXT, _COUNT, _NUMBER, _TIME = pl.String(), pl.Int64(), pl.Float64(), pl.Datetime("us", "UTC")
_TEXTS = pl.List(_TEXT)


def _columns(**dtypes: pl.DataType) -> dict[str, pl.DataType]:
    """A name that is a Python keyword is written with an underscore after it."""
    return {name.removesuffix("_"): dtype for name, dtype in dtypes.items()}


def _record(**dtypes: pl.DataType) -> pl.Struct:
    return pl.Struct(_columns(**dtypes))


_TOLLS = _columns(dead=_COUNT, injured=_COUNT, missing=_COUNT, unconfirmed=_TEXTS)
_FACTS = _columns(class_=_TEXT, type=_TEXT, place=_TEXT, country=_TEXT, lat=_NUMBER, lon=_NUMBER) | _columns(
    date=pl.Date(), **_TOLLS, reason=_TEXT, link=_TEXT
)
# After the columns that release 0.1.0 wrote, so that those keep their places.
_STANDING = _columns(status=_TEXT, disputed=pl.Boolean(), displaced=_COUNT, vague=_TEXTS)
_EVENT_FLAT = (
    _columns(window_start=_TIME, window_end=_TIME, rank=_COUNT, score=_NUMBER, kept=pl.Boolean())
    | _columns(headline=_TEXT, segments=_TEXTS, n_posts=_COUNT, n_authors=_COUNT, n_sources=_COUNT)
    | _columns(first_seen=_TIME, lang=_TEXT, **_FACTS, id=_TEXT, story_id=_TEXT, **_STANDING)
    | _columns(single_source=pl.Boolean())
)
_STORY_FLAT = (
    _columns(rank=_COUNT, score=_NUMBER, headline=_TEXT, summary=_TEXTS, first_seen=_TIME, last_seen=_TIME)
    | _columns(n_posts=_COUNT, n_sources=_COUNT, langs=_TEXTS, **_FACTS, id=_TEXT, **_STANDING)
    | _columns(single_source=pl.Boolean(), outlets=_TEXTS, links=_TEXTS, continuing_since=_TIME)
)
_REPORT = _record(
    kind=_TEXT,
    count=_COUNT,
    text=_TEXT,
    source=_TEXT,
    time=_TIME,
    post_id=_TEXT,
    quote=_TEXT,
    link=_TEXT,
    is_total=pl.Boolean(),
)
_EVENT_NESTED = _columns(
    headline_post_id=_TEXT,
    timeline=pl.List(_COUNT),
    post_ids=_TEXTS,
    evidence=pl.List(_record(id=_TEXT, text=_TEXT, author=_TEXT, time=_TIME, link=_TEXT)),
    why=_record(observed=_COUNT, expected=_NUMBER, features=pl.Map(_TEXT, _NUMBER), rejected=_TEXT),
    frame=_record(
        class_=_TEXT,
        type=_TEXT,
        place=_record(text=_TEXT, name=_TEXT, country=_TEXT, lat=_NUMBER, lon=_NUMBER),
        time=_record(text=_TEXT, iso=_TEXT),
        casualties=_record(**_TOLLS, reports=pl.List(_REPORT), displaced=_COUNT, vague=pl.Map(_TEXT, _TEXT)),
        reason=_TEXT,
        spans=pl.List(_record(start=_COUNT, end=_COUNT, label=_TEXT, text=_TEXT, type=_TEXT, post_id=_TEXT)),
        status=_TEXT,
        disputed=pl.Boolean(),
    ),
)
_EVENT = pl.Struct({name: (_EVENT_FLAT | _EVENT_NESTED)[name] for name in Event.__struct_fields__})
_STORY_NESTED = _columns(
    headline_post_id=_TEXT,
    headlines=pl.Map(_TEXT, _TEXT),
    volume=pl.List(_record(start=_TIME, end=_TIME, posts=_COUNT)),
    developments=pl.List(_EVENT),
    **{name: _EVENT_NESTED[name] for name in ("evidence", "post_ids", "frame")},
    before=_record(
        first_seen=_TIME, n_posts=_COUNT, n_sources=_COUNT, headline=_TEXT, tolls=pl.Map(_TEXT, _COUNT)
    ),
)
FLAT = {Event: _EVENT_FLAT, Story: _STORY_FLAT}
NESTED = {Event: _EVENT_NESTED, Story: _STORY_NESTED}
FRAME_FLAT = _columns(id=_TEXT, title=_TEXT, time=_TIME, lang=_TEXT, **_FACTS, **_STANDING)
"""A frame that `extract` found, after the columns of its article."""
FRAME_NESTED = {"frame": _EVENT_NESTED["frame"]}


def frame_cells(frame: Frame | None) -> dict[str, object]:
    place = frame.place if frame and frame.place else Place("")
    casualties = frame.casualties if frame else Casualties()
    return {
        "class": frame and frame.class_,
        "type": frame and frame.type,
        "place": place.name or place.text or None,
        "country": place.country,
        "lat": place.lat,
        "lon": place.lon,
        "date": day_of(frame) if frame else None,
        "dead": casualties.dead,
        "injured": casualties.injured,
        "missing": casualties.missing,
        "unconfirmed": casualties.unconfirmed,
        "reason": frame and frame.reason,
        "status": frame and frame.status,
        "disputed": frame and frame.disputed,
        "displaced": casualties.displaced,
        "vague": [f"{kind}: {word}" for kind, word in casualties.vague.items()],
    }


def flat_row(item: Event | Story) -> dict[str, object]:
    kind: type[Event | Story] = Story if isinstance(item, Story) else Event
    derived = frame_cells(item.frame) | {"link": _link(item)}
    if isinstance(item, Story):
        derived["continuing_since"] = item.before and item.before.first_seen
    return {name: derived[name] if name in derived else getattr(item, name) for name in FLAT[kind]}


def _link(item: Event | Story) -> str | None:
    """That of the headline's post."""
    return next((post.link for post in item.evidence if post.id == item.headline_post_id), None)


def table_of(
    kind: type[Event | Story], items: Sequence[Event | Story], tz: str = "UTC", nested: bool = True
) -> pl.DataFrame:
    """The flat columns, with times in the zone `tz`; then, if `nested`, all else that the items hold."""
    extra = NESTED[kind] if nested else {}
    rows = [flat_row(item) | {name: getattr(item, name) for name in extra} for item in items]
    return table_of_cells(rows, FLAT[kind] | extra, tz)


def table_of_cells(
    rows: list[dict[str, object]], columns: Mapping[str, pl.DataType], tz: str
) -> pl.DataFrame:
    schema = pl.Schema(columns)
    table = (
        pl.read_ndjson(msgspec.json.Encoder().encode_lines(rows), schema=schema)
        if rows
        else schema.to_frame()
    )
    return table.with_columns(pl.selectors.datetime().dt.convert_time_zone(tz))
