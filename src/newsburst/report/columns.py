"""Events as rows of a table, with a column for each value of the frame."""

from collections.abc import Sequence
from datetime import date

import msgspec
import polars as pl

from newsburst.model.event import Event
from newsburst.model.frame import Casualties, Place

_TIME = pl.Datetime("us", "UTC")
_TEXTS = pl.List(pl.String)
FLAT = {
    "window_start": _TIME,
    "window_end": _TIME,
    "rank": pl.Int64,
    "score": pl.Float64,
    "kept": pl.Boolean,
    "headline": pl.String,
    "segments": _TEXTS,
    "n_posts": pl.Int64,
    "n_authors": pl.Int64,
    "n_sources": pl.Int64,
    "first_seen": _TIME,
    "lang": pl.String,
    "class": pl.String,
    "type": pl.String,
    "place": pl.String,
    "country": pl.String,
    "lat": pl.Float64,
    "lon": pl.Float64,
    "date": pl.Date,
    "dead": pl.Int64,
    "injured": pl.Int64,
    "missing": pl.Int64,
    "unconfirmed": _TEXTS,
    "reason": pl.String,
    "link": pl.String,
    "id": pl.String,
    "story_id": pl.String,
}
_TEXT, _COUNT, _NUMBER = pl.String, pl.Int64, pl.Float64
_REPORT = {"kind": _TEXT, "count": _COUNT, "text": _TEXT, "source": _TEXT, "time": _TIME, "post_id": _TEXT}
_SPAN = {"start": _COUNT, "end": _COUNT, "label": _TEXT, "text": _TEXT, "type": _TEXT, "post_id": _TEXT}
_FRAME = {
    "class": _TEXT,
    "type": _TEXT,
    "place": pl.Struct({"text": _TEXT, "name": _TEXT, "country": _TEXT, "lat": _NUMBER, "lon": _NUMBER}),
    "time": pl.Struct({"text": _TEXT, "iso": _TEXT}),
    "casualties": pl.Struct(
        dict.fromkeys(("dead", "injured", "missing"), _COUNT)
        | {"unconfirmed": _TEXTS, "reports": pl.List(pl.Struct(_REPORT))}  # type: ignore[arg-type]
    ),
    "reason": _TEXT,
    "spans": pl.List(pl.Struct(_SPAN)),
}
NESTED = {
    "headline_post_id": _TEXT,
    "timeline": pl.List(_COUNT),
    "post_ids": _TEXTS,
    "evidence": pl.List(
        pl.Struct({"id": _TEXT, "text": _TEXT, "author": _TEXT, "time": _TIME, "link": _TEXT})
    ),
    "why": pl.Struct(
        {"observed": _COUNT, "expected": _NUMBER, "features": pl.Map(_TEXT, _NUMBER), "rejected": _TEXT}
    ),
    "frame": pl.Struct(_FRAME),
}


def flat_row(event: Event) -> dict[str, object]:
    frame = event.frame
    place = frame.place if frame and frame.place else Place("")
    casualties = frame.casualties if frame else Casualties()
    derived = {
        "class": frame and frame.class_,
        "type": frame and frame.type,
        "place": place.name or place.text or None,
        "country": place.country,
        "lat": place.lat,
        "lon": place.lon,
        "date": date.fromisoformat(frame.time.iso[:10]) if frame and frame.time and frame.time.iso else None,
        "dead": casualties.dead,
        "injured": casualties.injured,
        "missing": casualties.missing,
        "unconfirmed": casualties.unconfirmed,
        "reason": frame and frame.reason,
        "link": next((post.link for post in event.evidence if post.id == event.headline_post_id), None),
    }
    return {name: derived[name] if name in derived else getattr(event, name) for name in FLAT}


def events_table(events: Sequence[Event], tz: str = "UTC", nested: bool = True) -> pl.DataFrame:
    """The flat columns, with times in the zone `tz`; then, if `nested`, all else that an event holds."""
    extra = NESTED if nested else {}
    schema = pl.Schema(FLAT | extra)
    rows = [flat_row(event) | {name: getattr(event, name) for name in extra} for event in events]
    table = (
        pl.read_ndjson(msgspec.json.Encoder().encode_lines(rows), schema=schema)
        if rows
        else schema.to_frame()
    )
    return table.with_columns(pl.selectors.datetime().dt.convert_time_zone(tz))
