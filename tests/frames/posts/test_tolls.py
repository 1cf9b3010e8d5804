import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.posts.tolls import casualties_of, history
from newsburst.model.frame import Report


def reports(counts, source=None):
    return [Report("dead", count, "", source, post_id=str(index)) for index, count in enumerate(counts)]


@pytest.mark.parametrize(
    ("counts", "stood"),
    [
        ([20, 20, 93, 93], [20, 93]),
        ([20, 20, 93], [20]),
        ([20, 20, 20, 14, 14], [20, 14]),
        ([10, 10, 12, 12, 10, 10], [10, 12]),
        ([10, 10, 12, 12, 10, 10, 10], [10, 12, 10]),
        ([3, 3, 170, 3, 3, 170, 3], [3]),
        ([12, 12, 2, 12, 2], [12]),
        ([100, 100, 164, 167, 324, 357], [100, 167, 357]),
        ([100, 100, 104], [100]),
        ([324, 370, 370, 324, 324], [370]),
    ],
    ids=[
        "rises",
        "one voice",
        "falls",
        "stale",
        "corrected back",
        "rumour",
        "a part",
        "climbs",
        "one near",
        "overtaken",
    ],
)
def test_history(counts, stood):
    assert [report.count for report in history(reports(counts), "dead")] == stood
    assert casualties_of(reports(counts)).dead == stood[-1]


@pytest.mark.parametrize(
    ("counts", "dead"), [([8, 8, 8, 5], 8), ([8, 5], 5), ([8, 8, 5, 5], 5), ([8, 8, 9], 9)]
)
def test_one_outlet_s_toll_is_its_latest_unless_it_has_more_often_given_a_higher_one(counts, dead):
    assert casualties_of(reports(counts, "wire")).dead == dead


def test_a_steep_fall_needs_a_third_source_unless_it_is_given_as_the_toll():
    revised = [Report("dead", 14, "toll revised to 14", source, is_total=True) for source in ("ann", "bob")]
    assert casualties_of(reports([70, 70, 14, 14])).dead == 70
    assert casualties_of(reports([70, 70, 14, 14, 14])).dead == 14
    assert casualties_of([*reports([70, 70]), *revised]).dead == 14
    assert casualties_of([*reports([400, 400]), *revised]).dead == 400


def test_one_source_confirms_nothing_by_repeating_itself():
    casualties = casualties_of(reports([5, 7, 7], source="ann"))
    assert (casualties.dead, casualties.unconfirmed) == (7, ["dead"])


@given(st.lists(st.integers(1, 6), max_size=40))
def test_a_confirmed_toll_has_two_sources_and_every_report_stays_visible(counts):
    casualties = casualties_of(reports(counts))
    assert [report.count for report in casualties.reports] == counts
    assert (casualties.dead is None) == (not counts)
    if counts and not casualties.unconfirmed:
        assert counts.count(casualties.dead) >= 2
