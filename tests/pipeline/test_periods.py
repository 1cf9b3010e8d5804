"""Lone reports that join late, `--since` and labelled frames, on a small desk's headlines."""

from contextlib import closing
from datetime import UTC, datetime
from itertools import islice

import pandas as pd
import polars as pl
import pytest

from newsburst import Monitor, UsageError, detect
from newsburst.model.story import Before
from newsburst.pipeline.api import plan
from newsburst.store.browsing import Search, list_stories
from newsburst.store.database import Store
from newsburst.store.story_posts import ids_and_times
from newsburst.store.streams import SavedStream
from tests.pipeline.desk import DESK, HEADLINES

pytestmark = pytest.mark.usefixtures("saving_each_window")
SINCE = "2024-03-02 18:00"


@pytest.fixture
def desk(tmp_path):
    DESK.write_parquet(tmp_path / "desk.parquet")
    return tmp_path / "desk.parquet"


def story_with(events, post_id):
    [story] = [story for story in events.stories if post_id in story.post_ids]
    return story


def stored(db):
    with Store(db) as store:
        listed = [story for story, _ in list_stories(store, Search(), 99)]
        return {s.id: (s.score, s.single_source, s.first_seen, ids_and_times(store, s.id)[0]) for s in listed}


def told(events):
    return {s.id: (s.score, s.single_source, s.first_seen, s.post_ids) for s in events.stories}


def test_a_late_report_counts_in_its_story_and_labels_its_row(tmp_path):
    events = detect(DESK.drop("id"), posts_out=tmp_path / "out.parquet")
    rows = pl.read_parquet(tmp_path / "out.parquet").with_columns(DESK["id"])
    first, second = rows.filter(pl.col("id").str.starts_with("bank")).iter_rows(named=True)
    [story] = [story for story in events.stories if story.id == second["story_id"]]
    assert (first["event_id"], first["story_id"], second["event_id"]) == (None, story.id, story.id)
    assert (story.first_seen, [bar.posts for bar in story.volume]) == (first["time"], [1, 0, 1])
    assert rows.columns == [*DESK.drop("id").columns, "event_id", "story_id", "id"]
    assert events.labelled(DESK.drop("id")).equals(rows.drop("id"))


def test_only_a_story_with_one_source_is_unconfirmed(newsburst, desk):
    events = detect(desk)
    assert [story.post_ids for story in events.stories if story.single_source] == [["slide"]]
    assert [event.post_ids for event in events if event.single_source] == [["slide"]]
    assert [event.n_sources for event in story_with(events, "bank1").developments] == [1]
    assert events.to_polars()["single_source"].sum() == events.stories.to_polars()["single_source"].sum() == 1
    for options in ([], ["--by=story"], ["--format=md"]):
        assert newsburst("detect", desk, *options).out.count("Unconfirmed: one source") == 1


def test_the_store_agrees_with_the_files_also_after_a_rerun(desk, tmp_path):
    expected = told(detect(desk))
    for _ in range(2):
        assert told(detect(desk, db=tmp_path / "db")) == stored(tmp_path / "db") == expected


def test_a_monitor_stores_a_late_report_unless_it_was_deleted_while_it_waited(newsburst, desk, tmp_path):
    newsburst("background", desk, "-o", tmp_path / "past")

    def bank(db, deleted):
        with Monitor(db, window="6h", background=tmp_path / "past") as monitor:
            monitor.add(DESK[:4])
            monitor.add(DESK[4:6])
            monitor.delete(deleted)
            monitor.add(DESK[6:])
            monitor.flush()
        return [story[1:] for story in stored(db).values() if "bank2" in story[-1]]

    assert bank(tmp_path / "whole", []) == [(False, DESK["time"][2], ["bank1", "bank2"])]
    assert bank(tmp_path / "less", ["bank1"]) == []


def test_a_lone_report_waits_no_longer_than_the_retention(newsburst, desk, tmp_path):
    newsburst("background", desk, "-o", tmp_path / "past")

    def is_kept(retention):
        db = tmp_path / retention
        with Monitor(db, window="6h", background=tmp_path / "past", retention=retention) as monitor:
            monitor.add(DESK[:6])
            monitor.flush()
        with Store(db) as store:
            return HEADLINES["bank1"][2].encode() in SavedStream(store, "python").state()

    assert is_kept("7d") and not is_kept("6h")


def test_a_story_continues_across_since():
    whole, late = story_with(detect(DESK), "quake1"), story_with(detect(DESK, since=SINCE), "quake5")
    assert (late.id, late.post_ids, late.frame.casualties.dead) == (
        whole.id,
        ["quake4", "quake5", "quake6"],
        40,
    )
    assert late.before.headline in {HEADLINES[f"quake{n}"][2] for n in (1, 2, 3)}
    assert late.before == Before(
        first_seen=whole.first_seen, n_posts=3, n_sources=3, headline=late.before.headline, tolls={"dead": 12}
    )
    assert late.score < whole.score and len(late.developments) == 2


def test_a_lone_report_from_before_the_period_is_no_part_of_it(tmp_path):
    events = detect(DESK, since=SINCE, posts_out=tmp_path / "out.csv")
    story = story_with(events, "bank2")
    assert (story.post_ids, story.single_source, story.before.n_posts) == (["bank2"], False, 1)
    assert "bank1" not in pl.read_csv(tmp_path / "out.csv")["id"]
    assert not any("tram1" in story.post_ids for story in events.stories)


def test_a_query_also_meets_the_events_before_the_period():
    assert "shakes" not in " ".join(HEADLINES[f"quake{n}"][2] for n in (4, 5, 6))
    assert [story.post_ids[0] for story in detect(DESK, since=SINCE, query="shakes").stories] == ["quake4"]


def test_the_briefing_says_what_is_new(newsburst, desk):
    text = newsburst("detect", desk, "--since", SINCE, "--format", "md").out
    first = text.split("\n## ")[1]
    assert "from Sat 2 Mar 2024, 18:00 UTC to" in text and "40 dead, up from 12" in first
    assert "continuing since Fri 1 Mar 2024" in first and "Earlier, from 3 sources" in first
    assert "New in this period:\n\n- 2 Mar " in first and "](https://herald.example/quake4)" in first


@pytest.mark.parametrize("after", [1, 2])
@pytest.mark.parametrize("since", [None, SINCE])
def test_a_resumed_run_has_its_late_reports(desk, tmp_path, since, after):
    options = {"since": since, "db": tmp_path / "db", "posts_out": tmp_path / "out.csv"}
    expected = list(detect(desk, **options | {"db": None}).stories), (tmp_path / "out.csv").read_bytes()
    job = plan(desk, **options)
    with closing(job._stored(job.db)) as windows:
        list(islice(windows, after + (not since)))
    assert (list(detect(desk, **options).stories), (tmp_path / "out.csv").read_bytes()) == expected


def test_a_period_is_stored_alone_and_keeps_its_past_under_a_stored_id(desk, tmp_path):
    db = tmp_path / "db"
    first = story_with(
        detect(DESK.filter(pl.col("time") >= datetime(2024, 3, 2, 18, tzinfo=UTC)), db=db), "quake5"
    )
    again = story_with(detect(desk, since=SINCE, db=db), "quake5")
    assert (again.id, again.before.n_posts) == (first.id, 3)
    assert stored(db)[first.id][-1] == ["quake4", "quake5", "quake6"]


def test_one_period_after_another_makes_one_stored_story(tmp_path):
    db = tmp_path / "db"
    first = story_with(detect(DESK.with_columns(id="old-" + pl.col("id")), until=SINCE, db=db), "old-quake1")
    second = story_with(detect(DESK, since=SINCE, db=db), "quake5")
    assert (second.id, second.before.tolls, len(stored(db)[first.id][-1])) == (first.id, {"dead": 12}, 6)


@pytest.mark.parametrize("columns", [["id", "time", "author", "text"], ["time", "text", "author"]])
def test_a_pandas_frame_is_labelled_whatever_its_index(columns):
    clean = pd.DataFrame(DESK.select(columns).to_dict(as_series=False), index=list(DESK["id"]))
    broken = clean.loc[["quake1", "quake2"]].assign(
        text=[None, "Undated"], time=[clean["time"].iloc[0], None]
    )
    frame = pd.concat([broken.rename(index=lambda _: "broken"), clean, clean.loc[["quake2"]]])[::-1]
    events = detect(frame)
    rows = events.labelled(frame)
    assert rows[columns].equals(frame) and list(frame.columns) == columns
    assert list(rows.loc[["quake2", "quake6"], "story_id"]) == [events.stories[0].id] * 3
    assert rows.loc[["broken", "chess"], ["event_id", "story_id"]].isna().all(axis=None)
    merged = rows.merge(events.stories.to_pandas(), left_on="story_id", right_on="id", how="left")
    assert len(merged) == len(frame) and (merged["dead"] == 40).sum() == 7
    assert events.stories[:1].labelled(clean)["story_id"].count() == 6
    twice = events.labelled(rows)
    assert twice["story_id"].equals(twice["input_story_id"])


def test_lazy_and_empty_frames_are_labelled_and_nothing_else():
    events = detect(DESK)
    assert events.labelled(DESK.lazy()).collect().equals(events.labelled(DESK))
    assert events.labelled(DESK.clear()).columns[-2:] == ["event_id", "story_id"]
    with pytest.raises(UsageError, match="pandas or Polars"):
        events.labelled(DESK.to_dicts())
