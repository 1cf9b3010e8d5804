from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.frames.values.days import NamedDay, day_at, issue_date, local_day
from newsburst.model.frame import Place
from newsburst.text.passage import Passage

THURSDAY = date(2024, 1, 4)
PARTS = "0 3 12 31 99 2019 May Monday last ago days th 年 月 日 去年 / - . ,"
seeded = settings(derandomize=True, max_examples=100, deadline=None)


def read(text, lang=None, today=THURSDAY):
    passage = Passage.of(text)
    day = day_at(passage, 0, len(passage), lang, today)
    return day and str(day.date)


DAYS = {
    "2024-01-04": "on Thursday|आज सुबह|heute Morgen|はきょう|4日|bu sabah",
    "2024-01-03": "last night|ayer|はきのうの|昨晚|어제는|אמש|в среду|w środę|"
    "am Mittwochabend|nesta quarta-feira (3)",
    "2024-01-02": "Tuesday night|मंगळवारी पहाटे|நேற்று முன்தினம்|"
    "avant-hier|ביום שלישי|قبل يومين|Selasa (2/1/2024)",
    "2024-01-01": "সোমবার রাতে|three days ago|hace tres días|"
    "il y a 3 jours|三天前|3일 전|три дня назад|1er janvier",
    "2023-12-30": "on December 30|Dec. 30th|30日|12月30日|十二月三十日|"
    "12월30일|30. Dezember|30 Aralık'ta|30/12|ב-30 בדצמבר",
    "2023-12-28": "last Thursday|el jueves pasado|지난 28일|28 كانون الأول/ديسمبر|上周四",
    "2023-12-25": "25/12/2023|12/25/2023|25.12.23|25-Dec-2023|Monday last week",
    "2023-12-17": "கடந்த 17-ந் தேதி|the 17th",
    "2023-12-03": "지난달 3일|先月3日",
    "2023-11-05": "2023-11-05|2023-11-05T10:30|5.11.2023|2023. 11. 5.",
    "2023-01-02": "去年1月2日|2 January last year",
    "2019-05-03": "3rd of May, 2019|May 3, 2019|the third of May 2019|2019年5月3日",
    "2013-01-27": "27 de janeiro de 2013",
    "2011-09-18": "২০১১ সালের ১৮ই সেপ্টেম্বরে",
    "2001-12-13": "१३ दिसंबर २००१",
    "None": "04/05/2019|next Monday|lundi prochain|tomorrow|6 January|"
    "6日|5 May 2025|平成7年1月17日|Tuesday 11 September",
}


@pytest.mark.parametrize(
    ("text", "expected"), [(t, day) for day, texts in DAYS.items() for t in texts.split("|")]
)
def test_days(text, expected):
    assert read(text) == read(text, "nl") == expected


@pytest.mark.parametrize(
    "text",
    ["", "about 20 may be trapped", "30 February 2020", "at 10:30", "in 2012", "in March, 20 died", "10-13"],
)
def test_what_names_no_day(text):
    assert read(text, "en") is None


def test_only_a_whole_date_needs_no_day_of_writing():
    assert [read(text, today=None) for text in ("Monday", "5 May 2019")] == ["None", "2019-05-05"]


@pytest.mark.parametrize(("first", "stop"), [(3, 6), (3, 4), (5, 6), (2, 7), (2, 3)])
def test_a_stretch_may_be_too_short_or_too_long(first, stop):
    passage = Passage.of("It sank on March 3, 2019, police said on Monday")
    assert day_at(passage, first, stop, "en", THURSDAY) == NamedDay(date(2019, 3, 3), 3, 6)


def test_a_day_elsewhere_in_the_text_is_not_taken():
    assert day_at(Passage.of("It sank at dawn, police said on Monday"), 2, 4, "en", THURSDAY) is None


@pytest.mark.parametrize(
    ("text", "lang", "stamp"),
    [
        ("Friday, May 3, 2019 A bus fell", "en", "Friday, May 3, 2019"),
        ("Bus falls. Updated: 3 मई 2019 शिमला", "hi", "3 मई 2019"),
        (
            "Bus falls | 3 May 2019 10:30 | Updated 4 May 2019 A bus",
            None,
            "3 May 2019 10:30 | Updated 4 May 2019",
        ),
        ("버스 추락 입력 2019.05.03. 오전", "ko", "2019.05.03"),
        ("A bus fell on 3 May 2019 near Shimla", "en", None),
        ("3 मई 2019 को बस गिरी", "hi", None),
    ],
)
def test_the_date_of_an_issue(text, lang, stamp):
    passage = Passage.of(text)
    found = issue_date(passage, lang)
    assert (found and (found.date, passage.quote(found.first, found.stop))) == (
        stamp and (date(2019, 5, 3), stamp)
    )


def test_the_day_of_a_utc_time_is_taken_at_the_place():
    evening, texas = datetime(2024, 1, 4, 2, tzinfo=UTC), Place("Waco", lon=-97.1)
    assert local_day(evening, texas) == date(2024, 1, 3)
    assert local_day(evening.astimezone(timezone(timedelta(hours=1))), texas) == date(2024, 1, 4)


@seeded
@given(st.dates(date(1900, 1, 1), date(2099, 1, 1)), st.integers(0, 6), st.integers(0, 300))
def test_a_past_day_is_found_again(today, few, many):
    recent, older = today - timedelta(days=few), today - timedelta(days=many)
    assert read(f"on {recent:%A}", today=today) == str(recent)
    assert read(f"on {older:%B} {older.day}", today=today) == str(older)


@seeded
@given(st.lists(st.sampled_from(PARTS.split())), st.dates())
def test_no_day_is_after_today(parts, today):
    for passage in (Passage.of("".join(parts)), Passage.of(" ".join(parts))):
        day = day_at(passage, 0, len(passage), None, today)
        assert day is None or ((day.date or today) <= today and 0 <= day.first < day.stop <= len(passage))


def test_a_bare_date_is_not_moved_west():
    lima = Place("Lima", lon=-77.0)
    days = [local_day(datetime(2024, 3, 13, hour, tzinfo=UTC), lima).day for hour in (0, 1, 12)]
    assert days == [13, 12, 13]
