"""A database of release 0.1.0 knows its events' posts only by their evidence."""

import json
from datetime import timedelta

import polars as pl
import pytest

from newsburst import detect
from newsburst.store.database import SCHEMA_VERSION, Store
from tests.store.made import stored


@pytest.fixture
def posts(released):
    return pl.read_csv("days.csv", try_parse_dates=True)


def kept(db):
    return {id: event for id, event in stored(db).items() if event.kept}


def test_an_upgraded_database_has_the_tables_of_a_new_one():
    with Store("detect.db") as old, Store("new.db") as new:
        query = "SELECT name, sql FROM sqlite_master ORDER BY name"
        assert old.sql.execute(query).fetchall() == new.sql.execute(query).fetchall()
        assert old.sql.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)


def test_another_stream_replaces_nothing(posts):
    before = stored("detect.db")
    other = detect(posts.with_columns(pl.col("text") + " !"), db="detect.db", all=True)
    assert other and stored("detect.db") == before | {event.id: event for event in other}
    assert not before.keys() & {event.id for event in other}


def test_the_same_posts_keep_their_ids(posts):
    before = kept("detect.db")
    again = detect(posts.drop("id").with_row_index("id"), db="detect.db")
    assert {(one.id, one.story_id) for one in again} <= {(one.id, one.story_id) for one in before.values()}
    # Two bursts of the quake's first day are now one event. The other stays, so that its link still opens.
    assert len(again) == len(before) - 1 and kept("detect.db") == before | {
        event.id: event for event in again
    }


def test_a_rolling_export_that_starts_within_an_event_leaves_it_whole(posts):
    before = kept("detect.db")
    cut = max(before.values(), key=lambda event: event.n_posts)
    later = posts.filter(pl.col("time") > cut.first_seen + timedelta(minutes=30))
    again = detect(later.drop("id").with_row_index("id"), db="detect.db")
    after = kept("detect.db")
    assert after[cut.id] == cut and cut.id in {event.id for event in again}
    assert all(after[id].story_id == event.story_id for id, event in before.items())


def test_a_replay_with_other_options_continues_the_stored_story(newsburst):
    [quake] = kept("watch.db").values()
    alerts = newsburst("watch", "hours.csv", "--db", "watch.db", "--window", "20m").out.splitlines()
    assert json.loads(alerts[0])["event"]["story_id"] == quake.story_id
    quakes = [event for event in kept("watch.db").values() if event.frame.type == "EARTHQUAKE"]
    assert {event.story_id for event in quakes} == {quake.story_id}
