import io
from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest
import xlsxwriter
from babel.dates import format_date, format_time
from hypothesis import given
from hypothesis import strategies as st

from newsburst.model.errors import NewsburstError
from newsburst.sources.times import TimeReader

MOMENT = datetime(2021, 1, 16, 15, 4, tzinfo=UTC)
FORMS = [
    "%Y-%m-%dT%H:%M:%SZ",
    "%Y/%m/%d %H:%M:%S",
    "%a %b %d %H:%M:%S +0000 %Y",
    "%a, %d %b %Y %H:%M:%S GMT",
    "%B %d, %Y at %I:%M:%S %p",
    "%d.%m.%Y %H:%M:%S",
    "%d/%m/%y %H:%M:%S",
    "%Y%m%d%H%M%S",
]


def times(*values, **options):
    return TimeReader(**options).read(pl.Series(values)).to_list()


@pytest.mark.parametrize(
    "written",
    [
        "2021-01-16T15:04:00.000Z",
        " 2021-01-16 15:04 ",
        "2021-01-16 20:34:00+05:30",
        "2021-01-16T12:04:00-0300",
        "2021-01-16 12:04:00-03",
        "2021-01-16 15:04:00 UTC",
        "2021-01-16 20:34:00 IST",
        "2021-01-16T20:34+05:30[Asia/Kolkata]",
        "20210116T150400Z",
        "202101161504",
        "Sat, 16 Jan 2021 10:04:00 EST",
        "16 Jan 21 16:04 +0100",
        "Sat Jan 16 2021 20:34:00 GMT+0530 (India Standard Time)",
        "Sat Jan 16 10:04:00 EST 2021",
        "3:04 PM · Jan 16, 2021",
        "3:04 PM - 16 Jan 2021",
        "January 16th, 2021 3:04pm",
        "16-Jan-21 15:04",
        "16/01/2021 15.04",
        "16.1.2021, 15.04.00",
        "15:04 16.01.21",
        "१६/०१/२०२१ १५:०४",
        "১৬ জানুয়ারী, ২০২১ ১৫:০৪",
        "1/16/2021 3:04 PM",
        "16/01/2021 3:04 p. m.",
        "16/01/2021 15h04",
        "16 de janeiro de 2021 às 15:04",
        "16 января 2021 г., 15:04",
        "16 जनवरी 2021 15:04",
        "2021年1月16日 15:04",
        "16 stycznia 2021 15:04",
        "16. ledna 2021 15:04",
        "16 Ιανουαρίου 2021 3:04 μ.μ.",
        "16. tammikuuta 2021 klo 15.04",
        "16 בינואר 2021, 15:04",
        "16 كانون الثاني 2021 3:04 م",
        "mar., 16 ene 2021 15:04",
        "16.01.2021 15:04 Uhr",
        "16/01/2021 PM 3:04",
        "16/01/2021 பிற்பகல் 3:04",
        "16 de janeiro de 2021, 3:04 da tarde",
        "2021年1月16日下午3:04",
        "2021年1月16日 15時04分",
        "2021-01-16 23:04 SGT",
        "2021-01-16 22:04 WIB",
        "2021-01-17 04:04 NZDT",
        "2021-01-16 16:04 MEZ",
        "2021-01-16 16:04 Europe/Paris",
        "2021-01-16 10:04 Eastern Standard Time",
        "2021-01-16 23:04 (UTC+8)",
        "Sat Jan 16 23:04:00 SGT 2021",
        "1610809440",
        "1610809440.0",
        1610809440,
        1610809440.0,
        1610809440_000,
        1.61080944e18,
        1610809440_000_000,
        1610809440_000_000_000,
        44212.627777778,
        datetime(2021, 1, 16, 15, 4),  # noqa: DTZ001
    ],
)
def test_ways_to_write_one_moment(written):
    assert times(written) == [MOMENT]


@pytest.mark.parametrize(
    "written",
    [
        *["", "now", "yesterday", "2 hours ago", "15:04", "Jan 16", "2021", "7", "1.61E+09", "2021-02-30"],
        *["2021-01-16 27:00", "2021-01-16 15:04 XYZ", "0001-01-01T00:00:00Z", "9999-12-31", "1" * 50],
    ],
)
def test_what_is_no_time_is_null(written):
    assert times("2021-01-16T15:04:00Z", written) == [MOMENT, None]


@given(st.lists(st.tuples(st.integers(10**9, 3 * 10**9), st.sampled_from(FORMS)), min_size=1, max_size=8))
def test_forms_may_mix(cases):
    moments = [datetime.fromtimestamp(seconds, UTC) for seconds, _ in cases]
    written = [moment.strftime(form) for moment, (_, form) in zip(moments, cases, strict=True)]
    assert times(*written, date_order="dmy") == moments


@given(st.text("0123456789:-/.+ TZapmJan²٣", max_size=30))
def test_no_text_breaks_the_reader(written):
    [time] = times(written, date_order="dmy")
    assert time is None or 1700 <= time.year <= 2200


def test_the_zone_applies_only_where_none_is_written():
    written = ["2021-01-16 20:34:00", "2021-01-16 15:04:00Z", "1610809440", "16/01/2021 20:34"]
    assert times(*written, tz="Asia/Kolkata") == [MOMENT] * 4
    assert times(date(2021, 1, 17), tz="Asia/Tokyo") == [MOMENT - timedelta(minutes=4)]
    assert times("2021-01-16 17:04 IST", tz="Asia/Jerusalem") == [MOMENT]


def test_summer_time_loses_no_post():
    found = times("2021-03-14 02:30:00", "2021-11-07 01:30:00", tz="America/New_York")
    assert [time.strftime("%d %H:%M") for time in found] == ["14 07:30", "07 05:30"]


def test_one_plain_date_settles_the_order():
    assert [time.month for time in times("01/02/2021", "13/02/2021")] == [2, 2]
    assert [time.month for time in times("01/02/2021", "01/13/2021")] == [1, 1]
    assert times("21/01/16 15:04", date_order="ymd") == [MOMENT]


@pytest.mark.parametrize("written", [["01/02/2021"], ["13/01/2021", "01/13/2021"]])
def test_an_unclear_order_names_the_flag(written):
    with pytest.raises(NewsburstError, match=f"{written[0]}.*--date-order"):
        times(*written)


def test_the_settling_date_may_come_blocks_later(read, small_blocks):
    rows = "time,text\n" + "01/02/2021,early\n" * 2000
    result = read(rows + "13/02/2021,late\n")
    assert result.batches > 2
    assert result.posts["time"].dt.month().to_list() == [2] * 2001
    with pytest.raises(NewsburstError, match="--date-order"):
        read(rows)


LANGUAGES = "en es pt fr de it nl pl cs hr hu ro el tr ru uk bg lt lv fi sv he ar hi bn mr ta te id ja ko zh"


@given(st.datetimes(datetime(2000, 1, 1), datetime(2040, 1, 1)), st.sampled_from(LANGUAGES.split()))  # noqa: DTZ001
def test_whatever_cldr_writes_reads_back(moment, language):
    written = f"{format_date(moment, 'long', language)} {format_time(moment, 'h:mm a', locale=language)}"
    assert times(written) == [moment.replace(second=0, microsecond=0, tzinfo=UTC)]


def test_a_month_that_two_languages_spell_alike():
    assert [time.month for time in times("5 listopada 2024", "5. listopada 2024.")] == [11, 10]


@pytest.mark.parametrize(("name", "hours"), [("ET", [14, 13]), ("CT", [15, 14]), ("Europe/Paris", [8, 7])])
def test_a_zone_for_all_the_year_follows_summer_time(name, hours):
    assert [time.hour for time in times(f"2024-01-15 9am {name}", f"2024-07-15 09:00 {name}")] == hours


@given(st.dates(date(2001, 1, 1), date(2030, 1, 1)), st.integers(3, 40), st.sampled_from("-/."))
def test_a_two_digit_year_that_comes_first_is_told_by_the_span(first, count, mark):
    days = [first + timedelta(days=n) for n in range(count)]
    assert [time.date() for time in times(*(day.strftime(f"%y{mark}%m{mark}%d") for day in days))] == days


@given(st.dates(date(2013, 1, 1), date(2030, 1, 1)), st.sampled_from(["%d/%m/%y", "%m/%d/%y", "%d-%m-%y"]))
def test_a_two_digit_year_that_comes_last_stays_last(first, form):
    days = [first + timedelta(days=n) for n in range(14)]
    assert [time.date() for time in times(*(day.strftime(form) for day in days))] == days


def test_one_day_with_a_two_digit_year(read, small_blocks):
    assert read("time,text\n15/03/24 09:00,one\n").posts["time"].dt.date().item() == date(2024, 3, 15)
    rows = "time,text\n" + "24-03-13 09:00,early\n" * 1000
    with pytest.raises(NewsburstError, match=r"24-03-13.*--date-order ymd"):
        read(rows)
    assert set(read(rows + "24-03-14 09:00,late\n").posts["time"].dt.year()) == {2024}


def test_a_file_follows_the_order_of_the_others_unless_they_disagree(read, tmp_path):
    for name, day in {"a": "11/03/2024", "b": "13/03/2024"}.items():
        (tmp_path / f"{name}.csv").write_text(f"time,text\n{day},one\n")
    assert sorted(read(tmp_path).posts["time"].dt.strftime("%m-%d")) == ["03-11", "03-13"]
    (tmp_path / "c.csv").write_text("time,text\n03/14/2024,one\n")
    with pytest.raises(NewsburstError, match=r"a\.csv.*11/03/2024.*--date-order"):
        read(tmp_path)
    assert read([tmp_path / "b.csv", tmp_path / "c.csv"]).posts["time"].dt.day().to_list() == [13, 14]


@pytest.mark.parametrize("form", ["{}/03/2024", "3/{}/24"])
@pytest.mark.parametrize("swapped", [True, False])
def test_a_workbook_in_which_only_some_dates_became_dates(read, form, swapped):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["date", "text"])
        for row, day in enumerate(range(10, 15), 1):
            cell = form.format(day) if day > 12 else date(2024, day, 3) if swapped else date(2024, 3, day)
            sheet.write_row(row, 0, [cell, "one"])
    assert read(file.getvalue()).posts["time"].dt.date().to_list() == [
        date(2024, 3, n) for n in range(10, 15)
    ]


@pytest.mark.parametrize(
    ("saved", "clock"),
    [
        ("date,hour,text\n2024-03-15,21,one", "21:00"),
        ("date,hour,minute,text\n2024-03-15,21,5,one", "21:05"),
        ("date,time,text\n2024-03-15,9 PM,one", "21:00"),
        ("timestamp,unix_timestamp,text\n2024-03-15 22:00:00,1710536400,one", "21:00"),
        ("created_at,timestamp,text\n2024-03-15 21:00:00,1710560123,one", "21:00"),
    ],
)
def test_a_time_in_several_columns(read, saved, clock):
    assert read(saved).posts["time"].dt.strftime("%F %R").item() == f"2024-03-15 {clock}"


def test_arrow_backed_times_keep_their_zone(read):
    pd, pa = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    for zone, value in {"Asia/Kolkata": MOMENT, None: datetime(2021, 1, 17, 0, 4)}.items():  # noqa: DTZ001
        column = pd.Series([value, None], dtype=pd.ArrowDtype(pa.timestamp("ns", zone)))
        frame = pd.DataFrame({"time": column, "text": "one"})
        assert read(frame, tz="Asia/Tokyo").posts["time"].to_list() == [MOMENT]
