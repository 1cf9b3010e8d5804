"""Events or stories as JSON: one a line, one array, or GeoJSON."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import msgspec

from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.report.columns import flat_row
from newsburst.report.summary import frame_line
from newsburst.text.controls import printable

# JSON allows these unescaped, but they steer terminals and some readers take them for line ends.
_SUSPECTS = re.compile(b"\x7f|\xc2[\x80-\x9f]|\xe2[\x80\x81][\xa6-\xae]")


def json_line(value: object) -> bytes:
    return _SUSPECTS.sub(_escaped, msgspec.json.encode(value)) + b"\n"


def write_jsonl(out: BinaryIO, groups: Iterable[Sequence[Event | Story]]) -> None:
    for items in groups:
        out.write(b"".join(map(json_line, items)))
        out.flush()


def write_json(out: BinaryIO, groups: Iterable[Sequence[Event | Story]]) -> None:
    out.write(json_line([item for items in groups for item in items]))


def write_geojson(out: BinaryIO, groups: Iterable[Sequence[Event | Story]]) -> None:
    """A point for each one whose place has coordinates."""
    placed = (item for items in groups for item in items if has_coordinates(item))
    write_points(out, ((item.id, flat_row(item) | {"summary": _summary(item)}) for item in placed))


def write_points(out: BinaryIO, rows: Iterable[tuple[object, dict[str, object]]]) -> None:
    """Each row comes after its feature's id."""
    features = [
        {
            "type": "Feature",
            "id": id_,
            "geometry": {"type": "Point", "coordinates": (row["lon"], row["lat"])},
            "properties": row,
        }
        for id_, row in rows
    ]
    out.write(json_line({"type": "FeatureCollection", "features": features}))


def has_coordinates(item: Event | Story) -> bool:
    place = item.frame.place if item.frame else None
    return place is not None and place.lat is not None


def _summary(item: Event | Story) -> str:
    """One text, as maps show no lists."""
    return " · ".join(item.summary) if isinstance(item, Story) else frame_line(item)


def _escaped(match: re.Match[bytes]) -> bytes:
    character = match[0].decode()
    return match[0] if printable(character) == character else b"\\u%04x" % ord(character)
