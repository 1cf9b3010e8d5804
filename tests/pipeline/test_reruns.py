"""`detect --db` on a database that holds earlier runs."""

import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

import polars as pl
import pytest

from newsburst import detect
from newsburst.evaluation.generator import Stream
from newsburst.pipeline.api import plan
from newsburst.store.database import Store
from tests.store.made import label, stored, story_of

pytestmark = pytest.mark.usefixtures("saving_each_window")
CASES = Path(__file__).with_name("reruns")
START, DAY, HOUR = datetime(2025, 3, 10, tzinfo=UTC), timedelta(days=1), timedelta(hours=1)
POSTS = Stream(days=9, posts_per_day=500).posts().select("id", "time", "author", "text")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "news.db"


def export(since=START, until=START + 9 * DAY):
    """Each numbers its rows from 0."""
    return POSTS.filter(pl.col("time").is_between(since, until, "left")).drop("id").with_row_index("id")


def kept(db):
    return {id: event for id, event in stored(db).items() if event.kept}


def middle_of(event):
    times = export().filter(pl.col("id").cast(pl.String).is_in(event.post_ids))["time"]
    return times[len(times) // 2]


def stories(events):
    return {event.id: event.story_id for event in events}.items()


@pytest.mark.parametrize("way", ["file", "one name", "standard input", "frame"])
@pytest.mark.parametrize(
    "names", [("ids-turkey", "ids-peru"), ("turkey", "peru"), ("turkey", "next-week-with-pinned")]
)
def test_another_stream_replaces_nothing(newsburst, db, tmp_path, way, names):
    seen = []
    for file in (CASES / f"{name}.csv" for name in names):
        if way == "frame":
            detect(pl.read_csv(file), db=db)
        else:
            source = {"file": file, "one name": shutil.copy(file, tmp_path / "export.csv")}.get(way, "-")
            assert "Replaced" not in newsburst("detect", source, "--db", db, stdin=file.read_bytes()).err
        seen.append(stored(db))
    assert all(seen[1][id] == event for id, event in seen[0].items())
    assert {event.frame.place.country for event in kept(db).values() if event.frame} >= {"TR", "PE"}


def test_streams_that_differ_only_in_their_texts_stay_apart(db):
    others = POSTS.with_columns(pl.col("text") + " !")
    assert {event.id for event in detect(others)} & {event.id for event in detect(POSTS)}
    first, second = detect(POSTS, db=db), detect(others, db=db)
    assert kept(db) == {event.id: event for event in [*first, *second]} and len(kept(db)) == 2 * len(first)
    assert not {event.story_id for event in first} & {event.story_id for event in second}
    assert detect(others, db=db) == second and detect(POSTS, db=db) == first


def test_the_same_posts_replace_their_events_and_say_so(newsburst, db, tmp_path):
    first = detect(POSTS, db=db, all=True)
    export().write_csv(tmp_path / "renumbered.csv")
    said = newsburst("detect", tmp_path / "renumbered.csv", "--db", db).err
    n_kept = sum(event.kept for event in first)
    assert f"Replaced {n_kept} events and {len(first) - n_kept} rejected candidates of 2025-03-10 to" in said
    assert stories(stored(db).values()) == stories(first)
    assert all(post.isdigit() for event in stored(db).values() for post in event.post_ids)


def test_completing_a_day_keeps_ids_and_labels(db, tmp_path):
    largest = max(detect(export()), key=lambda event: event.n_posts)
    half = detect(export(until=middle_of(largest)), db=db, all=True)
    label(db, half)
    whole = detect(export(), db=db, all=True, posts_out=tmp_path / "posts.parquet")
    assert stories(half) <= stories(stored(db).values())
    assert stories(event for event in half if event.kept) <= stories(whole)
    assert kept(db) == {event.id: event for event in whole if event.kept}
    [grown] = [event for event in whole if event.post_ids == largest.post_ids]
    assert grown.id != largest.id and grown.id in {event.id for event in half}
    assert grown.id in pl.read_parquet(tmp_path / "posts.parquet")["event_id"]


@pytest.mark.parametrize("hour", [0, 11, 17])
def test_a_rolling_export_keeps_ids_and_labels(db, hour):
    label(db, detect(export(until=START + 5 * DAY + hour * HOUR), db=db))
    for day in (1, 2, 3, 3):
        before, since = kept(db), START + day * DAY + hour * HOUR
        found = detect(export(since, since + 5 * DAY), db=db, all=True)
        after = stored(db)
        assert stories(before.values()) <= stories(kept(db).values())
        assert stories(found) <= stories(after.values())
        assert all(after[event.id] == event for event in found if event.window_start >= since)
        assert all(after[id] == event for id, event in before.items() if event.first_seen < since)
        known = {event.story_id for event in before.values()}
        assert all(one.story_id in known for one in kept(db).values() if one.first_seen < since + 4 * DAY)


@pytest.mark.parametrize("part", ["every other post", "since", "until", "only_lang"])
def test_a_part_of_the_input_takes_nothing_away(db, caplog, part):
    posts = export().with_columns(
        lang=pl.when(pl.col("id") % 4 > 0).then(pl.lit("en")).otherwise(pl.lit("fr"))
    )
    first = detect(posts, db=db)
    largest = max(first, key=lambda event: event.n_posts)
    options = {"since": middle_of(largest), "until": middle_of(largest), "only_lang": "en"}
    with caplog.at_level("INFO", "newsburst"):
        again = (
            detect(posts, db=db, **{part: options[part]}) if part in options else detect(posts[::2], db=db)
        )
    assert kept(db)[largest.id] == largest and "did not find again in full" in caplog.text
    assert stories(first) <= stories(kept(db).values()) and (largest.id, largest.story_id) in stories(again)
    assert stories(again) <= stories(kept(db).values())


def test_a_post_that_was_deleted_since_leaves_its_event(db):
    largest = max(detect(POSTS, db=db), key=lambda event: event.n_posts)
    detect(POSTS.filter(pl.col("id") != largest.headline_post_id), db=db)
    assert largest.headline_post_id not in kept(db)[largest.id].post_ids


@pytest.mark.parametrize("is_naive", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"window": "6h"}),
        ({"window": "6h"}, {}),
        ({}, {"tz": "Asia/Kolkata"}),
        ({}, {"preset": "twevent"}),
    ],
)
def test_other_options_leave_no_second_copy(db, first, second, is_naive):
    posts = POSTS.with_columns(pl.col("time").dt.replace_time_zone(None)) if is_naive else POSTS
    earlier = detect(posts, db=db, **first)
    later = detect(posts, db=db, all=True, **second)
    assert stored(db) == {event.id: event for event in later}
    told = {post: event.story_id for event in later if event.kept for post in event.post_ids}
    retold = [event for event in earlier if 2 * len(told.keys() & event.post_ids) > event.n_posts]
    assert retold and all(story_of(db, event.story_id) for event in retold)


def test_a_labelled_event_outlives_other_options(db):
    first = detect(POSTS, db=db, window="6h", all=True)
    label(db, first)
    detect(POSTS, db=db)
    assert {event.id for event in first} <= stored(db).keys()


@pytest.mark.parametrize("options", [{"window": "6h"}, {"until": START + 7 * DAY}])
def test_a_resumed_rerun_equals_an_unbroken_one(tmp_path, options):
    export(START + DAY + 14 * HOUR).write_parquet(file := tmp_path / "posts.parquet")
    detect(POSTS, db=tmp_path / "broken.db")
    detect(POSTS, db=tmp_path / "unbroken.db")
    with closing(plan(file, db=tmp_path / "broken.db", all=True, **options).windows()) as windows:
        list(islice(windows, 4))
    broken, unbroken = (
        detect(file, db=tmp_path / f"{n}.db", all=True, **options) for n in ("broken", "unbroken")
    )
    assert broken == unbroken and stored(tmp_path / "broken.db") == stored(tmp_path / "unbroken.db")
    with Store(tmp_path / "broken.db") as store:
        assert store.sql.execute("SELECT * FROM notes").fetchall() == []
