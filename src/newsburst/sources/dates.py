"""Reading what stands around the clock in a written time: the day, AM or PM, and the zone."""

import re
from datetime import date, datetime
from functools import cache
from typing import NamedTuple
from unicodedata import normalize
from zoneinfo import ZoneInfo

_ENGLISH = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTHS = {name[:cut]: number for number, name in enumerate(_ENGLISH, 1) for cut in (3, 4, None)}
_LANGUAGES = ("pt", "es", "fr", "de", "it", "nl", "id", "tr", "ru", "ar", "hi", "bn", "mr", "ta")
_ZONE_HOURS = {
    "Z": 0,
    "UT": 0,
    "UTC": 0,
    "GMT": 0,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "BRT": -3,
    "BRST": -2,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "MSK": 3,
    "PKT": 5,
    "IST": 5.5,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
}
_MERIDIEM = re.compile(r"^\s*(?:(p)|a)\.?\s?m\b\.?", re.IGNORECASE)
_OFFSET = re.compile(r"\s*(?:UTC|GMT)?\s?([-+−])([01]?\d):?([0-5]\d)?\b(?:\s*[(\[].*[)\]]|\s[A-Z]{3,5}\b)?")
_ZONE_NAME = re.compile(r"\s*\(?([A-Za-z]+)\b\)?")
_TOKENS = re.compile(r"\d+|[^\d\s,./'’·()|:-]+")
_AFTERNOON = re.compile("下午|午後|오후")


class Day(NamedTuple):
    readings: dict[str, date]
    """The date under each order in which it is valid; under "" where the order is plain."""
    afternoon: bool | None = None
    offset_minutes: int | None = None


def read_day(before: str, after: str, tz: str) -> Day:
    """Read the text before and after the clock."""
    afternoon = True if _AFTERNOON.search(before) else None
    if meridiem := _MERIDIEM.match(after):
        afternoon, after = bool(meridiem[1]), after[meridiem.end() :]
    minutes = None
    if offset := _OFFSET.match(after):
        minutes = (int(offset[2]) * 60 + int(offset[3] or 0)) * (1 if offset[1] == "+" else -1)
        after = after[offset.end() :]
    elif (name := _ZONE_NAME.match(after)) and name[1].upper() in _zone_minutes(tz):
        minutes, after = _zone_minutes(tz)[name[1].upper()], after[name.end() :]
    elif before.strip() and _TOKENS.sub(lambda token: token[0] * token[0].isdigit(), after) != after:
        return Day({})  # To pass over an unknown zone would move the post by hours.
    return Day(_readings(f"{before} {after}".lower()), afternoon, minutes)


def _readings(text: str) -> dict[str, date]:
    tokens = _TOKENS.findall(text) if len(text) < 100 else []
    numbers = [token for token in tokens if token.isdecimal()]
    choices = {}
    if len(numbers) == 2 and (month := _month([token for token in tokens if not token.isdecimal()])):
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        choices = {"": (year, month, day)}
    elif len(numbers) == 3:
        a, b, c = numbers
        choices = {"": (a, b, c)} if len(a) == 4 else {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    return {order: valid for order, parts in choices.items() if (valid := _date(*parts))}


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4):
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None


def _month(words: list[str]) -> str | None:
    # From the right, because "mar" may also be a Tuesday.
    for word in reversed(words):
        if number := _MONTHS.get(word):
            return str(number)
        if word not in ("st", "nd", "rd", "th", "at") and (number := _foreign_months().get(_spelled(word))):
            return str(number)
    return None


def _spelled(month: str) -> str:
    """Bengali writes January and February with a long or a short final vowel."""
    return normalize("NFC", month).replace("\u09c0", "\u09bf")


@cache
def _foreign_months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        _spelled(name.lower().rstrip(".")): number
        for language in reversed(_LANGUAGES)
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    }


@cache
def _zone_minutes(tz: str) -> dict[str, int]:
    """Offsets by abbreviation. The user's zone decides those that several places share, such as IST."""
    minutes = {name: int(hours * 60) for name, hours in _ZONE_HOURS.items()}
    for month in (1, 7):
        moment = datetime(2025, month, 1, tzinfo=ZoneInfo(tz))
        if (name := moment.tzname()) and (offset := moment.utcoffset()) is not None:
            minutes[name] = int(offset.total_seconds() // 60)
    return minutes
