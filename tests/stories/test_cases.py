"""Invented posts that release 0.1.0 merged or split, each lot in generated chatter."""

from pathlib import Path

import polars as pl
import pytest

import newsburst
from tests.stories.happenings import facts

CASES = Path(__file__).with_name("cases")


def planted(name):
    """The posts, and the ids of each of the two lots."""
    posts = pl.read_parquet(CASES / f"{name}.parquet")
    return posts, [
        set(posts.filter(pl.col("author").str.starts_with(lot))["id"]) for lot in ("p_user", "q_user")
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("two-quakes", [("EARTHQUAKE", "İzmir", 12), ("EARTHQUAKE", "Lima", 40)]),
        ("two-fires", [("FIRE", "Dhaka", 46), ("FIRE", "Valencia", 9)]),
        ("two-shootings", [("SHOOT_OUT", "Dallas", 4), ("SHOOT_OUT", "Prague", 14)]),
    ],
)
def test_two_disasters_are_two_stories(name, expected):
    posts, lots = planted(name)
    stories = {frozenset(story.post_ids): facts(story) for story in newsburst.detect(posts).stories}
    assert [stories.get(frozenset(lot)) for lot in lots] == expected


def test_a_second_fire_is_a_second_alert():
    with newsburst.Monitor() as monitor:
        alerts = monitor.add(planted("two-fires-live")[0]) + monitor.flush()
    assert [(alert.kind, facts(alert.event)) for alert in alerts] == [
        ("new", ("FIRE", "Dhaka", 46)),
        ("new", ("FIRE", "Valencia", 9)),
    ]


@pytest.mark.parametrize(
    ("name", "status"),
    [("years-on", "past"), ("hace-40-anos", "past"), ("denied", "denied"), ("study", "expected")],
)
def test_what_has_not_just_happened_has_its_status_and_no_toll(name, status):
    posts, [lot, _] = planted(name)
    frames = [story.frame for story in newsburst.detect(posts).stories if lot & set(story.post_ids)]
    assert [(frame.status, frame.casualties.reports) for frame in frames] == [(status, [])]


def test_one_strike_in_two_wordings_is_one_event():
    posts, lots = planted("one-strike")
    events = [event for event in newsburst.detect(posts) if (lots[0] | lots[1]) & set(event.post_ids)]
    assert [facts(event) for event in events] == [("SURGICAL_STRIKES", "Kyiv", 9)]
