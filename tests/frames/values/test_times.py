from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.values.times import days_in, local_day
from newsburst.frames.values.words import Words
from newsburst.model.frame import Place

THURSDAY = date(2024, 1, 4)


def read(text, lang="en", today=THURSDAY):
    return [str(day.date) for day in days_in(Words(text), lang, today)]


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("Tuesday night", "en", "2024-01-02"),
        ("on Thursday", "en", "2024-01-04"),
        ("last Thursday", "en", "2023-12-28"),
        ("last night", "en", "2024-01-03"),
        ("on December 30", "en", "2023-12-30"),
        ("3rd of May, 2019", "en", "2019-05-03"),
        ("2023-11-05", "en", "2023-11-05"),
        ("25/12/2023", "en", "2023-12-25"),
        ("04/05/2023", "en", "None"),
        ("next Monday", "en", "None"),
        ("आज सुबह", "hi", "2024-01-04"),
        ("१३ दिसंबर २००१", "hi", "2001-12-13"),
        ("সোমবার রাতে", "bn", "2024-01-01"),
        ("২০১১ সালের ১৮ই সেপ্টেম্বরে", "bn", "2011-09-18"),
        ("मंगळवारी पहाटे", "mr", "2024-01-02"),
        ("நேற்று முன்தினம்", "ta", "2024-01-02"),
        ("கடந்த 17-ந் தேதி", "ta", "2023-12-17"),
        ("ayer", "es", "2024-01-03"),
        ("27 de janeiro de 2013", "pt", "2013-01-27"),
    ],
)
def test_days(text, lang, expected):
    assert read(text, lang) == [expected]


@pytest.mark.parametrize("text", ["about 20 may be trapped", "30 February 2020", "at 10:30", "in 2012"])
def test_what_names_no_day(text):
    assert read(text) == []


def test_only_a_whole_date_needs_no_day_of_writing():
    assert read("Monday, and 5 May 2019", today=None) == ["None", "2019-05-05"]


def test_the_day_of_a_utc_time_is_taken_at_the_place():
    evening, texas = datetime(2024, 1, 4, 2, tzinfo=UTC), Place("Waco", lon=-97.1)
    assert local_day(evening, texas) == date(2024, 1, 3)
    assert local_day(evening.astimezone(timezone(timedelta(hours=1))), texas) == date(2024, 1, 4)


@given(st.dates(date(1900, 1, 1), date(2099, 1, 1)), st.integers(0, 6), st.integers(0, 300))
def test_a_past_day_is_found_again(today, few, many):
    recent, older = today - timedelta(days=few), today - timedelta(days=many)
    assert read(f"on {recent:%A}", today=today) == [str(recent)]
    assert read(f"on {older:%B} {older.day}", today=today) == [str(older)]
