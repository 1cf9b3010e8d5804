from datetime import timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.live.clock import MINUTE, Clock
from newsburst.pipeline.incremental.sliding import NEVER
from newsburst.sources.tally import Tally

ORIGIN = 1_400_000_000_000_000
SLACK, YEAR = 15 * MINUTE, 365 * 1440


def admitted(minutes, size, clock=None, final=True):
    clock, times = clock or Clock(), [ORIGIN + round(minute * MINUTE) for minute in minutes]
    posts = pl.DataFrame({"time": pl.Series(times, dtype=pl.Datetime("us", "UTC"))})
    waiting, passed = posts.clear(), []
    for part in [*posts.iter_slices(size), None]:
        table = waiting if part is None else pl.concat([waiting, part])
        taken, waiting = clock.admit(table, SLACK, NEVER, final and part is None, Tally())
        passed += [(time - ORIGIN) / MINUTE for time in taken["time"].to_physical()]
    return passed, (clock.now - ORIGIN) / MINUTE


@given(st.lists(st.integers(0, 10_000), min_size=1), st.integers(1, 9))
def test_a_stream_in_order_passes_whatever_its_gaps(minutes, size):
    assert admitted(sorted(minutes), size) == (sorted(minutes), max(minutes))


@given(st.integers(0, 30), st.sampled_from([-1e6, -60, 60, 1e5, 4e7]), st.integers(1, 30), st.integers(1, 9))
def test_a_run_of_wrong_dates_is_dropped(place, error, run, size):
    right = [n / 2 for n in range(50)]
    assert admitted([*right[: place + 6], *[error] * run, *right[place + 6 :]], size) == (right, right[-1])


@pytest.mark.parametrize("size", [7, 5000])
@pytest.mark.parametrize("error", [-YEAR, YEAR])
def test_a_long_run_with_a_wrong_year_is_dropped(error, size):
    right = list(range(1200))
    assert admitted([*right[:600], *(error + n for n in range(500)), *right[600:]], size) == (right, 1199)


def test_a_leap_of_a_year_is_believed_after_a_day_of_posts():
    before, after = [0] * 6, [YEAR + 10 * n for n in range(146)]
    assert admitted(before + after[:-2], 9, final=False) == (before, 0)
    assert admitted(before + after, 9, final=False)[1] > YEAR


def test_a_post_a_little_ahead_is_kept_but_does_not_move_the_clock():
    assert admitted([0, 0, 0, 0, 0, 0, 8, 1, 1, 1], 1) == ([0, 0, 0, 0, 0, 0, 8, 1, 1, 1], 1)


def test_a_wrong_first_post_does_not_set_the_clock():
    assert admitted([1e5, 0, 0, 0, 0, 0, 0], 1) == ([0] * 6, 0)


def test_a_leap_is_believed_at_once_when_that_much_time_has_really_passed():
    clock = Clock()
    admitted([0] * 6, 6, clock)
    assert admitted([60], 1, clock, final=False) == ([], 0)
    clock.moved -= timedelta(hours=1).total_seconds()
    assert admitted([60], 1, clock, final=False) == ([60], 60)
