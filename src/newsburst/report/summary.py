"""A disaster in one line: "Earthquake · Bohol, PH · 15 Oct · 93 dead, up from 20"."""

from datetime import date, datetime

from newsburst.model.event import Event
from newsburst.model.frame import TOLLS, Casualties, Frame, Place
from newsburst.model.story import Story
from newsburst.sources.tally import counted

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


def nature_of(frame: Frame) -> str:
    """Its type, with whatever keeps it from being a plain fact: "Earthquake (exercise)"."""
    doubt = "disputed" if frame.disputed else frame.status
    return type_name(frame.type or frame.class_) + (f" ({doubt})" if doubt != "reported" else "")


def frame_line(item: Event | Story) -> str:
    """Empty for what is no disaster. Pass it through `printable` before it meets a terminal."""
    frame = item.frame
    if frame is None:
        return ""
    named = date.fromisoformat(frame.time.iso[:10]) if frame.time and frame.time.iso else None
    day = named or item.first_seen
    year = "" if day.year == item.first_seen.year else f" {day.year}"
    parts = [
        nature_of(frame),
        place_name(frame.place) if frame.place else "",
        f"{'' if named else 'first reported '}{day.day} {day:%b}{year}",
        *tolls_of(frame.casualties),
    ]
    return " · ".join(filter(None, parts))


def life_line(story: Story) -> str:
    """Such as "Tue 15 Oct 2013 – Fri 18 Oct 2013 · 412 posts · 3 developments · en, tl"."""
    parts = [
        " – ".join(dict.fromkeys([day_name(story.first_seen), day_name(story.last_seen)])),
        counted(story.n_posts, "post"),
        counted(len(story.developments), "development") if len(story.developments) > 1 else "",
        ", ".join(story.langs),
    ]
    return " · ".join(filter(None, parts))


def day_name(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def place_name(place: Place) -> str:
    return ", ".join(filter(None, [place.name or place.text, place.country]))


def tolls_of(casualties: Casualties) -> list[str]:
    return list(filter(None, (_toll(casualties, kind) for kind in TOLLS)))


def _toll(casualties: Casualties, kind: str) -> str:
    from newsburst.frames.posts import history

    count: int | None = getattr(casualties, kind)
    if count is None:
        return f"“{casualties.vague[kind]}” {kind}" if kind in casualties.vague else ""
    told = f"{count:,} {kind}" + (" (unconfirmed)" if kind in casualties.unconfirmed else "")
    earlier = [report.count for report in history(casualties.reports, kind) if report.count != count]
    if kind != "dead" or not earlier:
        return told
    return f"{told}, {'up' if count > earlier[-1] else 'down'} from {earlier[-1]:,}"
