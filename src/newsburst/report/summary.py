"""A disaster in one line: "Earthquake · Bohol, PH · 15 Oct · 93 dead, up from 20"."""

from datetime import date

from newsburst.model.event import Event
from newsburst.model.frame import Casualties, Place

# The subtypes whose EDNIL names are not what a reader would call them.
_TYPE_NAMES = {
    "ACCIDENTS": "Accident",
    "ARMED_CONFLICTS": "Armed conflict",
    "AVALANCHES": "Avalanche",
    "AVIATION_HAZARD": "Air accident",
    "FLOODS": "Flood",
    "HAIL_STORMS": "Hailstorm",
    "LAND_SLIDE": "Landslide",
    "LIMNIC_ERRUPTIONS": "Limnic eruption",
    "MISCELLANEOUS": "Incident",
    "NORMAL_BOMBING": "Bombing",
    "RIOTS": "Riot",
    "ROCK_FALL": "Rockfall",
    "SHOOT_OUT": "Shooting",
    "SURGICAL_STRIKES": "Military strike",
    "TRAIN_COLLISION": "Train crash",
    "TRANSPORT_HAZARDS": "Transport accident",
    "VEHICULAR_COLLISION": "Road crash",
}


def type_name(subtype: str) -> str:
    return _TYPE_NAMES.get(subtype) or subtype.replace("_", " ").capitalize()


def frame_line(event: Event) -> str:
    """Empty for an event that is no disaster. Pass it through `printable` before it meets a terminal."""
    frame = event.frame
    if frame is None:
        return ""
    day = date.fromisoformat(frame.time.iso[:10]) if frame.time and frame.time.iso else event.first_seen
    year = "" if day.year == event.first_seen.year else f" {day.year}"
    parts = [
        type_name(frame.type),
        _place(frame.place) if frame.place else "",
        f"{day.day} {day:%b}{year}",
        *(_toll(frame.casualties, kind) for kind in ("dead", "injured", "missing")),
    ]
    return " · ".join(filter(None, parts))


def _place(place: Place) -> str:
    return ", ".join(filter(None, [place.name or place.text, place.country]))


def _toll(casualties: Casualties, kind: str) -> str:
    from newsburst.frames.posts import history

    count: int | None = getattr(casualties, kind)
    if count is None:
        return ""
    told = f"{count:,} {kind}" + (" (unconfirmed)" if kind in casualties.unconfirmed else "")
    earlier = [report.count for report in history(casualties.reports, kind) if report.count != count]
    if kind != "dead" or not earlier:
        return told
    return f"{told}, {'up' if count > earlier[-1] else 'down'} from {earlier[-1]:,}"
