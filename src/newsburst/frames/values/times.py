"""Reading the day on which something happened, against the day of writing.

Roles: `day` is an offset from the day of writing; `joining` may stand between the parts of a date;
`day_of_month` follows a day without a month; `part` is a part of a day; `coming` and `past` lead a weekday;
`byline` leads the date of an issue and `case` follows any other; `said` dates a statement, not the event.
"""

import re
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from newsburst.frames.values.phrases import LANGUAGES, PhraseMatcher, entries_of, wording
from newsburst.frames.values.words import Words
from newsburst.model.frame import Place

_LETTERS = {
    "day": "D",
    "weekday": "W",
    "month": "M",
    "day_of_month": "T",
    "joining": "j",
    "part": "p",
    "coming": "c",
    "past": "l",
    "byline": "b",
    "case": "k",
    "said": "s",
    "other": "x",
}
# In a sketch, d is a number that could be a day, Y a year, h a clock time and E a date in figures alone.
_DATE = re.compile(
    r"""(?:Y j*)? d j* M (?:j* Y)? | (?:Y j*)? M j? d j{0,2} T? (?:j? Y)? | E | Y j d j d | d j d j Y | d j* T
      | [cl]? [DW] p?""",
    re.VERBOSE,
)
_STAMP_BEFORE = re.compile(r"^(?:dx{2})?W?j?$|b[^b]{0,3}$")  # Bengali papers give their own calendar first.
_STAMP_AFTER = re.compile("j?h")
_FIGURES = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})")


class DayMention(NamedTuple):
    first: int
    stop: int
    date: date | None
    """None when it needs the day of writing, or is ambiguous."""
    stamp: bool
    """It looks like the date of an issue: whole, and at the top, after a byline or before a clock time."""
    spoken: bool


def days_in(words: Words, lang: str | None, today: date | None) -> list[DayMention]:
    """Every expression that names a day, in text order."""
    letters = list(map(_unlisted, words.folded))
    values = {}
    edges = list(range(len(letters) + 1))
    for first, stop, meaning in reversed(list(_phrases(lang).find(words))):
        role = next(iter(meaning))
        if (
            words.folded[first] in ("may", "march", "mar")
            and words.raw[first].islower()
            and not words.text.islower()
        ):
            continue
        letters[first:stop], values[first] = _LETTERS[role], int(meaning[role])
        del edges[first + 1 : stop]
    days = []
    sketch = "".join(letters)
    for found in _DATE.finditer(sketch):
        parts: dict[str, list[int]] = {}
        for index in range(*found.span()):
            word = edges[index]
            if letters[index] == "E":
                day, month, year = map(int, words.folded[word].split("."))
                parts = {"d": [day], "M": [month], "Y": [year]}
            elif letters[index] != "j":
                number = int(words.folded[word]) if letters[index] in "dY" else values[word]
                parts.setdefault(letters[index], []).append(number)
        try:
            when = _date_of(parts, found[0][0] == "Y", today)
        except (ValueError, OverflowError):
            continue
        before, after = sketch[: found.start()], sketch[found.end() :]
        stamp = "Y" in parts and bool(
            _STAMP_AFTER.match(after) or (_STAMP_BEFORE.search(before) and after[:1] != "k")
        )
        spoken = "s" in before[-2:] + after[:2]
        days.append(DayMention(edges[found.start()], edges[found.end()], when, stamp, spoken))
    return days


def local_day(time: datetime, place: Place | None) -> date:
    """The day on the writer's calendar. UTC says nothing of that, so the sun at the place stands in."""
    if time.utcoffset() == timedelta(0) and place and place.lon is not None and 1 < time.year < 9999:
        time += timedelta(hours=place.lon / 15)
    return time.date()


def _date_of(parts: dict[str, list[int]], year_first: bool, today: date | None) -> date | None:
    if len(parts.get("d", ())) == 2:
        one, two = parts["d"]
        if not year_first and one != two and max(one, two) <= 12:
            return None  # 04/05/2019 is in April or in May.
        month, day = (one, two) if year_first or two > 12 else (two, one)
        return date(parts["Y"][0], month, day)
    if "Y" in parts:
        return date(parts["Y"][0], parts["M"][0], parts["d"][0])
    if today is None or "c" in parts:
        return None
    if "D" in parts:
        return today + timedelta(days=parts["D"][0])
    if "W" in parts:
        back = (today.weekday() - parts["W"][0]) % 7
        return today - timedelta(days=back or 7 * ("l" in parts))
    day = parts["d"][0]
    if "M" in parts:
        # A date a few days ahead is a forecast; one further ahead is last year's.
        month = parts["M"][0]
        soon = today + timedelta(days=7)
        return date(soon.year - ((month, day) > (soon.month, soon.day)), month, day)
    return (today if day <= today.day else today.replace(day=1) - timedelta(days=1)).replace(day=day)


@lru_cache(maxsize=1 << 14)
def _unlisted(word: str) -> str:
    if not word[0].isdecimal():
        return "j" if word in ",-/." else "x"
    if not word.isdecimal():
        return "E" if _FIGURES.fullmatch(word) else "h" if ":" in word else "x"
    if len(word) == 4:
        return "Y" if 1800 <= int(word) < 2100 else "x"
    return "d" if len(word) <= 2 and 1 <= int(word) <= 31 else "x"


@cache
def _phrases(lang: str | None) -> PhraseMatcher:
    """English too, in which many papers print their dates."""
    spoken = dict.fromkeys(("en", lang if lang in LANGUAGES else "en"))
    return PhraseMatcher(entry for code in spoken for entry in entries_of(wording(code)["times"]))
