import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import polars as pl
import pytest

import newsburst
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.pipeline.incremental import sliding
from newsburst.store.browsing import Search, list_events, list_stories
from newsburst.store.database import Store
from tests.live.made import BREAKS, FIRE, HOUR, MINUTE, QUAKE, START, chatter, eventful, said, story, stream
from tests.stored_alerts import read_alerts

TOLD = [("new", "EARTHQUAKE"), ("update", "EARTHQUAKE"), ("new", "FIRE")]


def watched(posts, db=None, size=1000, **options):
    with newsburst.Monitor(db, **options) as monitor:
        return [alert for part in posts.iter_slices(size) for alert in monitor.add(part)] + monitor.flush()


def stored(db):
    with Store(db) as store:
        return list_events(store, Search(show="all"), 1000)[0], read_alerts(store)


@pytest.fixture(scope="module")
def alerts():
    return watched(eventful())


def test_each_story_alerts_once_and_early_and_again_on_a_new_toll(alerts):
    first, update, other = alerts
    assert said(alerts) == TOLD
    assert BREAKS < first.at <= story()["time"][7]
    assert "Arequipa" in first.event.headline
    assert [alert.event.frame.casualties.dead for alert in (first, update)] == [12, 31]
    assert first.event.story_id == update.event.story_id != other.event.story_id


def test_batches_change_nothing(alerts):
    assert watched(eventful(), size=97) == alerts


def test_a_monitor_carries_on_from_its_database(alerts, tmp_path):
    posts, found = eventful(), []
    for part in posts.iter_slices(len(posts) // 9 + 1):
        with newsburst.Monitor(tmp_path / "db") as monitor:
            found += monitor.add(part)
    assert found == alerts == stored(tmp_path / "db")[1]


def test_it_carries_on_from_a_tracker_of_another_version(tmp_path):
    posts, db = eventful(), tmp_path / "db"
    found = watched(posts.filter(pl.col("time") < BREAKS + 18 * MINUTE), db)
    with closing(sqlite3.connect(db)) as sql, sql:
        state = json.loads(sql.execute("SELECT state FROM streams").fetchone()[0])
        for track in state["tracker"]["tracks"]:
            track["profile"], track["dossier"]["panel"] = "AAAA", ["of another shape"]
        sql.execute("UPDATE streams SET state = ?", [json.dumps(state | {"version": 2}).encode()])
    found += watched(posts.filter(pl.col("time") >= BREAKS + 18 * MINUTE), db)
    assert said(found) == TOLD and found[0].event.story_id == found[1].event.story_id


def test_it_warms_up_rather_than_alert_on_everything():
    monitor = newsburst.Monitor()
    assert monitor.warm_up == 2 * HOUR
    early = stream(story(at=START + HOUR)).filter(pl.col("time") < START + 90 * MINUTE)
    assert monitor.add(early) + monitor.flush() == []
    assert 29 * MINUTE < monitor.warm_up < 35 * MINUTE


def test_a_saved_background_spares_the_warm_up(newsburst, tmp_path):
    chatter().filter(pl.col("time") < BREAKS - 10 * MINUTE).write_parquet(tmp_path / "past.parquet")
    assert newsburst("background", tmp_path / "past.parquet", "-o", tmp_path / "past").code == 0
    posts = stream(story()).filter(pl.col("time").is_between(BREAKS - 5 * MINUTE, BREAKS + 15 * MINUTE))
    assert watched(posts) == []
    assert said(watched(posts, background=tmp_path / "past")) == TOLD[:1]


@pytest.mark.parametrize(
    ("claimed", "reason"),
    [
        (BREAKS - HOUR, "late"),
        (BREAKS + 3 * HOUR, "future-dated"),
        (datetime(2099, 1, 1, tzinfo=UTC), "future-dated"),
    ],
)
def test_wrong_dates_neither_alert_nor_move_the_clock(claimed, reason):
    posts = stream(story("fire", FIRE, BREAKS + 10 * MINUTE))
    before, after = posts.filter(pl.col("time") < BREAKS), posts.filter(pl.col("time") >= BREAKS)
    monitor = newsburst.Monitor()
    assert monitor.add(before) + monitor.add(story(at=claimed)) == []
    assert monitor.now == before["time"].max()
    assert said(monitor.add(after)) == [("new", "FIRE")]
    assert monitor.tally.skipped == {reason: 30}


def test_stray_old_posts_are_no_warm_up():
    strays = chatter()[-9:].with_columns(time=START - pl.duration(hours=10 - pl.int_range(9)))
    assert watched(stream(strays, story(at=START + 20 * MINUTE), hours=1)) == []


def test_repeats_count_once():
    posts = stream(story(posts=3))
    monitor = newsburst.Monitor()
    for part in posts.iter_slices(50):
        assert monitor.add(pl.concat([part, part]).sort("time")) + monitor.add(part) == []
    assert monitor.tally.posts == len(posts)


def test_one_dict_at_a_time():
    posts = stream(story())
    monitor = newsburst.Monitor()
    monitor.add(posts.filter(pl.col("time") < BREAKS))
    assert monitor.add([]) == monitor.add({"time": BREAKS, "text": " "}) == []
    latest = posts.filter(pl.col("time").is_between(BREAKS, BREAKS + 3 * MINUTE)).to_dicts()
    assert said([alert for post in latest for alert in monitor.add(post)]) == TOLD[:1]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"query": "rotterdam"}, TOLD[2:]),
        ({"type": "earthquake"}, TOLD[:2]),
        ({"country": "NL"}, TOLD[2:]),
        ({"budget": 2}, TOLD[:2]),
    ],
)
def test_watch_lists_threshold_and_budget(options, expected):
    assert said(watched(eventful(), **options)) == expected


def test_a_threshold_waits_for_the_story_to_grow(alerts):
    first = watched(eventful(), threshold=0.6)[0]
    assert first.kind == "new" and first.event.score >= 0.6 and first.at > alerts[0].at


def test_the_same_kind_of_disaster_elsewhere_is_another_story():
    there = [QUAKE[0], ["Izmir in Turkey", "Izmir", "the city of Izmir"], QUAKE[2]]
    found = watched(stream(story(), story("other", there, BREAKS + 45 * MINUTE, toll=7)))
    assert [(alert.kind, alert.event.frame.place.country) for alert in found] == [
        ("new", "PE"),
        ("new", "TR"),
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"window": "5s"},
        {"threshold": 2},
        {"budget": 0},
        {"type": "picnic"},
        {"retention": "soon"},
        {"tz": "Mars"},
    ],
)
def test_wrong_options_are_refused_before_the_database_is_made(options, tmp_path):
    with pytest.raises(UsageError):
        newsburst.Monitor(tmp_path / "db", **options)
    assert not list(tmp_path.iterdir())


def test_a_second_detector_is_refused(tmp_path):
    with newsburst.Monitor(tmp_path / "db"), pytest.raises(NewsburstError, match="Another detector"):
        newsburst.Monitor(tmp_path / "db")


def test_an_overfull_window_keeps_its_newest_posts(monkeypatch, tmp_path):
    monkeypatch.setattr(sliding, "MOST_POSTS", 200)
    [first] = watched(stream(story()), tmp_path / "db")
    assert first.event.window_end - first.event.window_start < 20 * MINUTE
    with Store(tmp_path / "db") as store:
        assert store.sql.execute("SELECT sum(size) FROM batches").fetchone() == (200,)


def test_a_full_disk_loses_nothing(alerts, tmp_path):
    with newsburst.Monitor(tmp_path / "db") as monitor:
        sql = monitor._engine._journal.store.sql
        sql.execute("PRAGMA max_page_count = 1")
        with pytest.raises(NewsburstError, match="full"):
            monitor.add(eventful())
        assert stored(tmp_path / "db") == ([], [])
        sql.execute("PRAGMA max_page_count = 100000")
        assert monitor.flush() == alerts == stored(tmp_path / "db")[1]


def test_deleted_posts_and_accounts_leave_the_store_with_what_was_taken_from_them(alerts, tmp_path):
    db, first = tmp_path / "db", alerts[0].event
    [quoted] = [post for post in first.evidence if post.id == first.headline_post_id]
    witnesses = [f"later-witness-{n}" for n in range(30)]
    with newsburst.Monitor(db) as monitor:
        monitor.add(eventful().filter(pl.col("time") < BREAKS + 32 * MINUTE))
        monitor.delete(quoted.id, authors=witnesses)
        assert said(monitor.add(eventful().filter(pl.col("time") >= BREAKS + 32 * MINUTE))) == TOLD[2:]
    events, recorded = stored(db)
    quakes = [event for event in [*events, recorded[0].event] if event.story_id == first.story_id]
    assert quakes and {event.frame.casualties.dead for event in quakes} == {12}
    assert all("Arequipa" in event.headline and quoted.id not in event.post_ids for event in quakes)
    left = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert quoted.text.encode() not in left and b"later-witness" not in left and b"31 dead" not in left


def test_a_story_whose_posts_are_all_deleted_goes(tmp_path):
    with newsburst.Monitor(tmp_path / "db") as monitor:
        assert monitor.add(stream(story()).filter(pl.col("time") < BREAKS + 15 * MINUTE))
        monitor.delete(story()["id"])
        held = pl.concat(
            pl.read_ipc(body)
            for (body,) in sqlite3.connect(tmp_path / "db").execute("SELECT body FROM batches")
        )
    events, recorded = stored(tmp_path / "db")
    assert not recorded and not any("Arequipa" in event.headline for event in events)
    assert len(held) and not held["text"].str.contains("Arequipa").any()
    assert b"earthquake" not in (tmp_path / "db").read_bytes()


def test_raw_posts_expire_and_stories_stay(tmp_path):
    def kept(retention):
        watched(stream(story(), hours=5), tmp_path / retention, retention=retention)
        with Store(tmp_path / retention) as store:
            texts = {id for (id,) in store.sql.execute("SELECT id FROM story_posts WHERE text NOT NULL")}
            [(told, _)] = list_stories(store, Search("Arequipa"), 5)
        return told, {id for id in texts if id.startswith("quake")}

    (whole, before), (expired, after) = kept("7d"), kept("1h")
    assert whole == expired and whole.n_posts >= len(before) == 30
    assert {post.id for post in expired.evidence} <= after and len(after) <= 10


@pytest.mark.parametrize("name", ["charliehebdo", "ottawashooting"])
def test_real_breaking_news_alerts_by_its_twelfth_post(data, name):
    posts = pl.read_parquet(data / "streams" / f"breaking-{name}.parquet").sort("time")
    gold = pl.read_csv(data / "streams" / f"breaking-{name}.gold.csv", schema_overrides={"id": pl.String})
    times = posts.join(gold, on="id")["time"].sort()
    found = watched(posts.filter(pl.col("time").is_between(times[0] - 4 * HOUR, times[11], closed="left")))
    assert found[-1].kind == "new" and len(set(found[-1].event.post_ids) & set(gold["id"])) >= 4


@pytest.mark.parametrize("order", ["halves", "blocks", "shuffled"])
def test_a_batch_may_come_in_any_order(alerts, order):
    posts = eventful()
    half = len(posts) // 2
    batch = {
        "halves": pl.concat([posts[half:], posts[:half]]),
        "blocks": pl.concat(reversed(list(posts.iter_slices(100)))),
        "shuffled": posts.sample(fraction=1, shuffle=True, seed=1),
    }[order]
    monitor = newsburst.Monitor()
    assert monitor.add(batch) + monitor.flush() == alerts
    assert not monitor.tally.skipped


def test_a_wrong_date_inside_a_batch_does_not_move_the_clock(alerts):
    posts, stray = eventful(), story("stray", at=BREAKS + 9 * HOUR, posts=1)
    monitor = newsburst.Monitor()
    assert monitor.add(pl.concat([posts[:500], stray, posts[500:1000]])) + monitor.add(posts[1000:]) == alerts
    assert monitor.tally.skipped == {"future-dated": 1}
