"""The day that a stretch of words names, against the day of writing. `sketch` explains the letters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from newsburst.frames.values.dating import date_of
from newsburst.frames.values.sketch import Sign, languages_near, sketch
from newsburst.languages import LANGUAGES
from newsburst.model.frame import Place
from newsburst.text.passage import Passage

REACH = 5
"""Words read on each side of a stretch."""
OPENING = 32
"""Words within which an article gives the date of its issue."""

# "3 days ago"; or, perhaps after a weekday, a date in figures, one with a month, or a day of the month alone;
# or a weekday; or a word such as "yesterday".
_FORMS = re.compile(
    r"""(?P<ago> [dn] (?:[UT]a|A) | a [dn] U )
      | (?: (?:[clCL]|wj?)? W [CL]? ,? j* )? [clCL]? (?:
            (?P<figures> Y (?P<sign>[-/.]?) d (?P=sign) d | d (?P<again>[-/.]) d (?P=again) [Ydn] | d/d )
          | (?:[Ydn]y | Y j* | r j*)? (?:
                d [-/]? [jT]* M (?:/M)? | (?:M[-/]? | dm) [jT]? d (?:j?T)? ) [CL]? (?:[-/,]? j* [Yr])?
          | (?:o j*)? d -? j? T (?:j* o)? )
      | (?:[clCL]|wj?)? W [CLw]?
      | D""",
    re.VERBOSE,
)
# Bengali papers give their own calendar first.
_BEFORE_STAMP = re.compile(r"^(?:dx[xn][,!]?)?$|b[^b]{0,3}$")
_YEAR = re.compile(r"\d{4}")
_AFTER_STAMP = re.compile("[-,!j]?h")


class NamedDay(NamedTuple):
    date: date | None
    """None when it needs the day of writing, is ambiguous, or is still to come."""
    first: int
    stop: int


def day_at(passage: Passage, first: int, stop: int, lang: str | None, today: date | None) -> NamedDay | None:
    """The fullest expression that overlaps the stretch, or else touches it. `lang` only breaks ties."""
    best, best_merit = None, (False, 0, False)
    for code in _languages(passage, first - 1, stop + 1, lang):
        for form, day in _days_in(sketch(passage, first - REACH, stop + REACH, code), today):
            overlaps = day.first < stop and day.stop > first
            merit = (overlaps, len(form[0]) + day.stop - day.first, code == lang)
            if day.first <= stop and day.stop >= first and merit > best_merit:
                best, best_merit = (
                    (None if form[0] == "D" and _ends_a_name(passage, day.first) else day),
                    merit,
                )
    return best


def _ends_a_name(passage: Passage, word: int) -> bool:
    """As "Today" does in the names of many outlets."""
    return (
        word > 0
        and passage.raw(word).istitle()
        and passage.gap(word) == " "
        and passage.raw(word - 1)[0].isupper()
    )


def issue_date(passage: Passage, lang: str | None) -> NamedDay | None:
    """A whole date at the top of an article, after a byline or before a clock time.

    Its stretch runs on to the last such stamp, so that the day of an update is not taken for the event's.
    """
    if not any(map(_YEAR.search, map(passage.raw, range(OPENING)))):
        return None
    for code in _languages(passage, 0, OPENING, lang):
        days = _days_in(sketch(passage, 0, OPENING, code), None)
        if stamps := [day for form, day in days if _is_stamp(form)]:
            return stamps[0]._replace(stop=stamps[-1].stop)
    return None


def local_day(time: datetime, place: Place | None) -> date:
    """The day on the writer's calendar. UTC says nothing of that, so the sun at the place stands in.

    Midnight sharp is a bare date, which is local already.
    """
    is_utc = time.utcoffset() == timedelta(0) and time.time() != datetime.min.time()
    if is_utc and place and place.lon is not None and 1 < time.year < 9999:
        time += timedelta(hours=place.lon / 15)
    return time.date()


def _languages(passage: Passage, first: int, stop: int, hint: str | None) -> list[str]:
    """A date in figures alone needs none, and then English serves."""
    hinted = [hint] if hint in LANGUAGES else []
    return [*dict.fromkeys([*hinted, *languages_near(passage, first, stop)])] or ["en"]


def _days_in(signs: list[Sign], today: date | None) -> Iterator[tuple[re.Match[str], NamedDay]]:
    for form in _FORMS.finditer("".join(sign.letter for sign in signs)):
        own = signs[form.start() : form.end()]
        with suppress(ValueError, OverflowError):  # No such day, as 30 February.
            yield form, NamedDay(date_of(form, own, today), own[0].first, own[-1].stop)


def _is_stamp(form: re.Match[str]) -> bool:
    before, after = form.string[: form.start()], form.string[form.end() :]
    is_led = _BEFORE_STAMP.search(before) and not after.startswith("k")
    return "Y" in form[0] and bool(is_led or _AFTER_STAMP.match(after))
