from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from newsburst.model.posts import MICROSECOND
from newsburst.model.windows import window_around

# Clocks changed at 02:00 in New York, at midnight in São Paulo, and by half an hour on Lord Howe Island.
CHANGES = [
    ("America/New_York", "2018-03-11"),
    ("America/New_York", "2018-11-04"),
    ("America/Sao_Paulo", "2018-11-04"),
    ("America/Sao_Paulo", "2018-02-18"),
    ("Australia/Lord_Howe", "2018-10-06"),
    ("Asia/Kolkata", "2018-10-06"),
]


@given(st.sampled_from(CHANGES), st.sampled_from([15, 30, 120, 360, 1440, 10080]), st.integers(-600, 1500))
def test_windows_tile_time_when_the_clocks_change(change, minutes, offset):
    zone, length = ZoneInfo(change[0]), timedelta(minutes=minutes)
    time = datetime.fromisoformat(change[1]).replace(tzinfo=UTC) + timedelta(minutes=offset)

    def around(moment):
        return tuple(edge.astimezone(UTC) for edge in window_around(moment, length, zone))

    start, end = around(time)
    assert start <= time < end
    assert around(start) == around(end - MICROSECOND) == (start, end)
    assert around(end)[0] == end
