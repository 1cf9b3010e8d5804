from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest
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
