"""The tracker on a window that slides."""

from datetime import timedelta
from types import SimpleNamespace

import polars as pl
import pytest

import newsburst
from newsburst.live.announcer import Announcer
from newsburst.live.rule import Rule
from newsburst.pipeline.selection import Selection
from newsburst.store.database import Store
from tests.store.made import event
from tests.stories.happenings import (
    FLOOD,
    QUAKE,
    QUAKE_IN_SPANISH,
    QUAKE_LATER,
    SHOOTING,
    facts,
    ids,
    posts,
    stream,
)
from tests.stories.made import step


def watched(posts, db):
    """Its alerts, and the posts of each stored story."""
    with newsburst.Monitor(db) as monitor:
        alerts = monitor.add(posts) + monitor.flush()
    with Store(db) as store:
        rows = store.sql.execute("SELECT story_id, id FROM story_posts").fetchall()
    assert len({id for _, id in rows}) == len(rows)
    return alerts, {story: {id for own, id in rows if own == story} for story, _ in rows}


def hours(*parts):
    return stream(*parts, posts_per_day=4000).filter(
        pl.col("time") < max(part["time"].max() for part in parts) + timedelta(hours=1)
    )


def test_detect_and_watch_give_the_same_stories(tmp_path):
    quake = [
        posts("quake", QUAKE, 0, 10, 1, town="Arequipa", dead=12),
        posts("es", QUAKE_IN_SPANISH, 0, 11, 1, town="Arequipa", dead=12),
        posts("later", QUAKE_LATER, 0, 14, 45, town="Arequipa", dead=31),
    ]
    others = [
        posts("flood", FLOOD, 0, 12, 1, town="Chennai", dead=5),
        posts("far", QUAKE_LATER, 0, 13, 1, town="Antalya", dead=40),
    ]
    whole, planted = hours(*quake, *others), ids(*quake, *others)
    alerts, live = watched(whole, tmp_path / "db")
    batch = [story for story in newsburst.detect(whole, window="1h").stories if planted & set(story.post_ids)]
    assert {frozenset(own) for own in live.values() if own & planted} == {
        frozenset(story.post_ids) for story in batch
    }
    assert sorted(map(facts, batch)) == [
        ("EARTHQUAKE", "Antalya", 40),
        ("EARTHQUAKE", "Arequipa", 31),
        ("FLOODS", "Chennai", 5),
    ]
    assert set(batch[0].post_ids) == ids(*quake) and [alert.kind for alert in alerts].count("new") == 3


@pytest.mark.parametrize(
    ("texts", "town", "second"),
    [
        (SHOOTING, "Mumbai", "SHOOT_OUT"),
        (FLOOD.replace("{town}", "greater {town} area"), "Valencia", "FLOODS"),
    ],
)
def test_another_disaster_minutes_later_is_new(texts, town, second, tmp_path):
    one, other = (
        posts("a", FLOOD, 0, 10, 1, town="Mumbai", dead=20),
        posts("b", texts, 0, 10.25, 1, town=town, dead=3),
    )
    alerts, stories = watched(hours(one, other), tmp_path / "db")
    assert [(alert.kind, alert.event.frame.type, alert.event.frame.casualties.dead) for alert in alerts] == [
        ("new", "FLOODS", 20),
        ("new", second, 3),
    ]
    assert [stories[alert.event.story_id] for alert in alerts] == [ids(one), ids(other)]


def test_a_story_has_one_event_for_each_length_of_the_window(tmp_path):
    parts = [
        posts("a", QUAKE, 0, 10, 1, town="Arequipa", dead=12),
        posts("b", QUAKE_IN_SPANISH, 0, 10.2, 1, town="Perú", dead=12),
    ]
    [alert], _ = watched(
        hours(*parts).filter(pl.col("time") < parts[1]["time"].max().replace(minute=28)), tmp_path / "db"
    )
    with Store(tmp_path / "db") as store:
        stored = store.sql.execute(
            "SELECT id, json_array_length(post_ids) FROM events WHERE story_id = ?", [alert.event.story_id]
        )
        assert stored.fetchall() == [(alert.event.id, 16)]


@pytest.mark.parametrize("is_covered", [True, False])
def test_what_was_announced_of_a_merged_story_is_not_announced_again(is_covered):
    def announce(story_id, n_sources, merged=None):
        made = event(story_id, "The minister resigns", story_id=story_id, n_sources=n_sources)
        outlook = SimpleNamespace(
            places={"old", "young"} - set(merged or ()),
            breaking=lambda events: [one for one in events if one.n_sources > 5],
        )
        return announcer.announce(step([made], merged=merged), outlook, Rule(0, Selection(), 10))[1]

    announcer = Announcer()
    assert not (is_covered and announce("old", 2)) and announce("young", 9)
    assert not announce("old", 11, {"young": "old"}) and list(announcer.stories) == ["old"]


def test_a_post_waits_before_it_joins_a_calm_story():
    late = posts("late", QUAKE_LATER, 0, 13, town="Arequipa", dead=31)[:1]
    whole = hours(posts("a", QUAKE, 0, 10, 1, town="Arequipa", dead=12), late)
    monitor, held = newsburst.Monitor(), []
    for minutes in (-1000, 10), (10, 59):
        since, until = (late["time"][0] + timedelta(minutes=one) for one in minutes)
        monitor.add(whole.filter(pl.col("time").is_between(since, until, closed="left")))
        held.append(
            [id for track in monitor._engine.state.tracker.tracks for _, id in track.held if id in ids(late)]
        )
    assert held == [[], [*ids(late)]]
