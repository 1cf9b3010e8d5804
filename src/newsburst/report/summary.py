"""A disaster in one line: "Earthquake · Bohol, PH · 15 Oct · 93 dead, up from 20"."""

from collections.abc import Mapping
from datetime import date, datetime

from newsburst.frames.posts import history
from newsburst.model.event import Event
from newsburst.model.frame import TOLLS, Casualties, Frame, Place
from newsburst.model.names import type_name
from newsburst.model.story import Story
from newsburst.sources.tally import counted

SINGLE_SOURCE = "Unconfirmed: one source"


def nature_of(frame: Frame) -> str:
    """Its type, with whatever keeps it from being a plain fact: "Earthquake (exercise)"."""
    doubt = "disputed" if frame.disputed else frame.status
    return type_name(frame.type or frame.class_) + (f" ({doubt})" if doubt != "reported" else "")


def day_of(frame: Frame) -> date | None:
    return date.fromisoformat(frame.time.iso[:10]) if frame.time and frame.time.iso else None


def frame_line(item: Event | Story) -> str:
    """Empty for what is no disaster. Pass it through `printable` before it meets a terminal."""
    frame = item.frame
    if frame is None:
        return ""
    named = day_of(frame)
    before = item.before if isinstance(item, Story) else None
    day = named or (before or item).first_seen
    year = "" if day.year == item.first_seen.year else f" {day.year}"
    parts = [
        nature_of(frame),
        place_name(frame.place) if frame.place else "",
        f"{'' if named else 'first reported '}{short_day(day)}{year}",
        *tolls_of(frame.casualties, before.tolls if before else None),
    ]
    return " · ".join(filter(None, parts))


def facts_line(item: Event | Story) -> str:
    """The frame's line, after a warning if the story has one source."""
    return " · ".join(filter(None, [SINGLE_SOURCE if item.single_source else "", frame_line(item)]))


def life_line(story: Story) -> str:
    """Such as "Tue 15 Oct 2013 – Fri 18 Oct 2013 · 412 posts · 3 developments · en, tl"."""
    days = " – ".join(dict.fromkeys([day_name(story.first_seen), day_name(story.last_seen)]))
    parts = [
        f"continuing since {day_name(story.before.first_seen)}" if story.before else days,
        counted(story.n_posts, "post"),
        counted(len(story.developments), "development") if len(story.developments) > 1 else "",
        ", ".join(story.langs),
    ]
    return " · ".join(filter(None, parts))


def day_name(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def short_day(day: date) -> str:
    return f"{day.day} {day:%b}"


def place_name(place: Place) -> str:
    return ", ".join(filter(None, [place.name or place.text, place.country]))


def tolls_of(casualties: Casualties, before: Mapping[str, int] | None = None) -> list[str]:
    """Each is compared with what it was `before`. Without that, the dead are with their previous figure."""
    return list(filter(None, (_toll(casualties, kind, before) for kind in TOLLS)))


def _toll(casualties: Casualties, kind: str, before: Mapping[str, int] | None) -> str:
    count: int | None = getattr(casualties, kind)
    if count is None:
        return f"“{casualties.vague[kind]}” {kind}" if kind in casualties.vague else ""
    told = f"{count:,} {kind}" + (" (unconfirmed)" if kind in casualties.unconfirmed else "")
    if before is None:
        stood = [report.count for report in history(casualties.reports, kind)] if kind == "dead" else []
    elif kind in before:
        stood = [before[kind]]
    else:
        return f"{told}, newly reported"
    if not (earlier := [figure for figure in stood if figure != count]):
        return told
    return f"{told}, {'up' if count > earlier[-1] else 'down'} from {earlier[-1]:,}"
