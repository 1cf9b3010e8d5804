"""Reading the text before and after the clock: the day, the part of the day, and the zone."""

import re
from datetime import date
from typing import NamedTuple

from newsburst.sources.dates.wording import AFTERNOON, MORNING, Meaning, meaning_of, words_in
from newsburst.sources.dates.zones import Zone, zone_named

_MERIDIEM = re.compile(r"(?<![^\W\d])(?:(p)|a)\.?\s?m\b\.?", re.IGNORECASE)
_OFFSET = re.compile(
    r"(?:^|\s|UTC|GMT)\s?([-+−])([01]?\d):?([0-5]\d)?\b\)?(?:\s*[(\[].*[)\]]|\s[A-Z]{3,5}\b)?"
)
_ZONE_NAME = re.compile(r"\b(?:[A-Z]\w+(?:/[\w+-]+)+|(?:[A-Z][a-z]+ )+Time|[A-Za-z]{1,5})\b")


class Day(NamedTuple):
    readings: dict[str, date]
    """The date under each order in which it is valid; under "" where the order is plain."""
    period: float | None = None
    """The middle hour of the part of the day that is named."""
    zone: Zone = Zone()


def read_day(before: str, after: str, tz: str) -> Day:
    if len(before) + len(after) > 120:
        return Day({})
    meridiem = _MERIDIEM.search(after)
    zone, after = _zone(_MERIDIEM.sub("", after), tz)
    text = f"{before} {after}"
    numbers, words = re.findall(r"\d+", text), words_in(text)
    if len(numbers) not in (2, 3):
        return Day({})
    dotted_day = bool(re.search(r"\d\.\s*[^\W\d]", text))
    meaning = meaning_of(words, dotted_day, len(numbers) == 2) if words else Meaning()
    if before.strip() and zone == Zone() and set(meaning.unknown) & set(words_in(after)):
        return Day({})  # To pass over an unknown zone would move the post by hours.
    period = meaning.period if meridiem is None else AFTERNOON if meridiem[1] else MORNING
    return Day(_readings(numbers, meaning.month), period, zone)


def _zone(after: str, tz: str) -> tuple[Zone, str]:
    """The zone, and the text without it."""
    if offset := _OFFSET.search(after):
        minutes = (int(offset[2]) * 60 + int(offset[3] or 0)) * (1 if offset[1] == "+" else -1)
        return Zone(minutes), after.replace(offset[0], " ")
    for name in _ZONE_NAME.finditer(after):
        if zone := zone_named(name[0], tz):
            return zone, f"{after[: name.start()]} {after[name.end() :]}"
    return Zone(), after


def _readings(numbers: list[str], month: int | None) -> dict[str, date]:
    choices = {}
    if len(numbers) == 3:
        a, b, c = numbers
        choices = {"": (a, b, c)} if len(a) == 4 else {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    elif month:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        choices = {"": (year, str(month), day)}
    return {order: valid for order, parts in choices.items() if (valid := _date(*parts))}


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4):
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
