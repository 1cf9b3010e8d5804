"""Scores, ranks and late reports in the store, from hand-made steps."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from newsburst.model.score import score_of, severity_of
from newsburst.sources.live.source import Deleted
from newsburst.store.browsing import Search, get_story, list_stories
from newsburst.store.database import MIGRATIONS, Store
from newsburst.store.events import get_event
from newsburst.store.posts import erase
from newsburst.store.story_posts import ids_and_times
from newsburst.stories.ranking import by_severity
from tests.store.made import DAY, START, event, quake
from tests.stories.made import event_of, post, saver, step

LONE = post("lone", "Bank raises its rate", "bank")
SECOND = post("second", "Rate raised by the bank", "bank", day=2)
BORNE_OUT = step([event_of("e", [SECOND])], [LONE, SECOND])


def reports(story, count, day=0):
    return [
        post(f"{story}{day}-{n}", f"Report {n} of {story} on day {day}", story, day) for n in range(count)
    ]


def order(store, **search):
    return [(story.id, story.rank) for story, _ in list_stories(store, Search(**search), 9)]


def save_three(store):
    save, tram, vote, shock = saver(store), reports("tram", 6), reports("vote", 2), reports("quake", 3)
    events = [event_of("t", tram, score=0.9), event_of("v", vote), event_of("q", shock, score=0.1)]
    save(step(events, tram + vote + shock, {"quake": quake(99)}))
    tram, vote = reports("tram", 1, day=1), reports("vote", 3, day=1)
    save(step([event_of("t1", tram, score=0.9), event_of("v1", vote)], tram + vote))


def test_the_score_grows_with_sources_texts_and_toll():
    assert score_of(20, 20, 0) == score_of(10, 10, severity_of(quake(9))) == 0.5
    assert score_of(20, 20, 0) < score_of(20, 60, 0) < score_of(60, 60, 0)
    assert score_of(1, 1000, 0) < score_of(10, 10, 0)
    assert severity_of(replace(quake(9), status="exercise")) == 0


def test_a_toll_lifts_an_event_but_never_a_rejected_one():
    tram, shock = event("tram", score=0.6), event("shock", score=0.5, frame=quake(9))
    ranked = by_severity([tram, shock, event("no", score=0.9, kept=False)])
    assert [(e.id, e.rank, e.score) for e in ranked] == [
        ("shock", 1, 0.6667),
        ("tram", 2, 0.6),
        ("no", 3, 0.9),
    ]


def test_stories_are_listed_by_their_score_in_the_period(store):
    save_three(store)
    assert order(store) == [("quake", 1), ("tram", 2), ("vote", 3)]
    assert order(store, since=START + DAY) == [("vote", 3), ("tram", 2)]
    assert [story.id for story, _ in list_stories(store, Search(), 1, skip=1)] == ["tram"]


def test_schema_3_gets_its_scores(store, tmp_path):
    save_three(store)
    with closing(sqlite3.connect(tmp_path / "old.db")) as sql:
        sql.executescript("".join(script.read_text() for script in MIGRATIONS[:3]))
        sql.execute("ATTACH ? AS new", [str(store.path)])
        for table in ("runs", "events", "stories", "story_posts", "frames", "tellings"):
            names = [row[1] for row in sql.execute(f"PRAGMA main.table_info({table})")]
            columns = "id" if table == "stories" else ", ".join(names)
            sql.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM new.{table}")
        sql.execute("UPDATE main.stories SET n_sources = n_texts")
        sql.execute("UPDATE main.tellings SET body = json_set(body, '$.score', 0)")
        sql.executescript(f"PRAGMA application_id = {int.from_bytes(b'NwsB')}; PRAGMA user_version = 3")
    with Store(tmp_path / "old.db") as old:
        assert all(get_story(old, id) == get_story(store, id) for id in ("quake", "tram", "vote"))


def test_a_live_story_has_its_late_report_until_that_is_deleted(store):
    save, slide = saver(store, "live"), post("slide", "Landslide kills three", "slide", day=2)
    save(step(), [LONE])
    save(step([*BORNE_OUT.events, event_of("s", [slide])], [LONE, SECOND, slide]), [SECOND, slide])
    story = get_story(store, "bank")
    assert (story.first_seen, [bar.posts for bar in story.volume]) == (LONE["time"], [1, 0, 1])
    assert not story.single_source
    assert [get_event(store, id).single_source for id in "es"] == [False, True]
    erase(store, Deleted(frozenset(), frozenset([LONE["author"]])))
    story = get_story(store, "bank")
    assert (story.first_seen, story.single_source, len(story.evidence)) == (SECOND["time"], True, 1)


@pytest.mark.parametrize(
    ("read", "given", "left"),
    [([LONE], [LONE], ["lone", "second"]), ([LONE], [], ["second"]), ([], [], ["lone", "second"])],
)
def test_a_rerun_decides_on_the_late_reports_that_it_has_read(store, read, given, left):
    for earlier, late in ([LONE], [LONE]), (read, given):
        save = saver(store)
        save(step(), earlier)
        save(step(BORNE_OUT.events, [*late, SECOND]), [SECOND])
    assert ids_and_times(store, "bank")[0] == left
