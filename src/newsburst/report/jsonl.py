"""Events as JSON: one a line, one array, or GeoJSON."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import msgspec

from newsburst.model.event import Event
from newsburst.report.columns import flat_row
from newsburst.report.summary import frame_line
from newsburst.text.controls import printable

# JSON allows these unescaped, but they steer terminals and some readers take them for line ends.
_SUSPECTS = re.compile(b"\x7f|\xc2[\x80-\x9f]|\xe2[\x80\x81][\xa6-\xae]")


def json_line(value: object) -> bytes:
    return _SUSPECTS.sub(_escaped, msgspec.json.encode(value)) + b"\n"


def write_jsonl(out: BinaryIO, windows: Iterable[Sequence[Event]]) -> None:
    for events in windows:
        out.write(b"".join(map(json_line, events)))
        out.flush()


def write_json(out: BinaryIO, windows: Iterable[Sequence[Event]]) -> None:
    out.write(json_line([event for events in windows for event in events]))


def write_geojson(out: BinaryIO, windows: Iterable[Sequence[Event]]) -> None:
    """A point for each event whose place has coordinates."""
    features = [
        {
            "type": "Feature",
            "id": event.id,
            "geometry": {"type": "Point", "coordinates": point},
            "properties": flat_row(event) | {"summary": frame_line(event)},
        }
        for events in windows
        for event in events
        if (point := coordinates(event))
    ]
    out.write(json_line({"type": "FeatureCollection", "features": features}))


def coordinates(event: Event) -> tuple[float, float] | None:
    """Longitude first, as RFC 7946 has it."""
    place = event.frame.place if event.frame else None
    return None if place is None or place.lon is None or place.lat is None else (place.lon, place.lat)


def _escaped(match: re.Match[bytes]) -> bytes:
    character = match[0].decode()
    return match[0] if printable(character) == character else b"\\u%04x" % ord(character)
