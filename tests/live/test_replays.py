"""`watch` on a database that holds earlier replays."""

import json

import polars as pl
import pytest

from newsburst import detect
from tests.live.made import BREAKS, MINUTE, eventful
from tests.store.made import label, stored


@pytest.fixture
def db(tmp_path):
    return tmp_path / "watch.db"


@pytest.fixture
def replay(newsburst, db, tmp_path):
    def replay(posts, *options):
        posts.write_parquet(tmp_path / "posts.parquet")
        result = newsburst("watch", tmp_path / "posts.parquet", "--db", db, "--restart", *options)
        return [json.loads(line)["event"] for line in result.out.splitlines()], result.err

    return replay


def disasters(db):
    return {event.story_id: event.frame.type for event in stored(db).values() if event.frame}


@pytest.mark.parametrize("options", [["--window", "20m"], ["--window", "25m", "--tz", "Asia/Tokyo"], []])
def test_other_options_leave_no_second_copy(replay, db, options):
    first, _ = replay(eventful())
    before = disasters(db)
    label(db, [event for event in stored(db).values() if event.frame][:1])
    again, said = replay(eventful().drop("id").with_row_index("id"), *options)
    assert disasters(db) == before and sorted(before.values()) == ["EARTHQUAKE", "FIRE"]
    assert [event["story_id"] for event in again] == [event["story_id"] for event in first]
    assert "Replaced" in said and all(event["id"] in stored(db) for event in again)
    assert all(post.isdigit() for event in stored(db).values() if event.kept for post in event.post_ids)


def test_a_stream_that_differs_only_in_its_texts_replaces_nothing(replay, db):
    replay(eventful())
    before = stored(db)
    _, said = replay(eventful().with_columns(pl.col("text") + " !"))
    assert "Replaced" not in said and len(disasters(db)) == 4
    assert all(stored(db)[id] == event for id, event in before.items())


@pytest.mark.parametrize(
    ("part", "options"),
    [
        (pl.col("time") < BREAKS + 5 * MINUTE, []),
        (pl.col("time") > BREAKS - 20 * MINUTE, ["--window", "20m"]),
        (pl.lit(True), ["--window", "2h"]),
    ],
)
def test_a_replay_that_stops_short_or_never_warms_up_takes_nothing_away(replay, db, part, options):
    replay(eventful())
    before = {id: event for id, event in stored(db).items() if event.kept}
    replay(eventful().filter(part), *options)
    assert {id: event for id, event in stored(db).items() if event.kept} == before


def test_detect_and_watch_leave_each_other_alone(replay, db):
    replay(eventful())
    watched = stored(db)
    detected = detect(eventful(), window="30m", db=db)
    assert detected and all(stored(db)[id] == event for id, event in watched.items())
    replay(eventful(), "--window", "20m")
    assert all(stored(db)[event.id] == event for event in detected)
