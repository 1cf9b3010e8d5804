import csv
import json
from xml.etree import ElementTree

import msgspec
import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from newsburst import detect
from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.store.database import Store
from newsburst.store.labels import read_labels
from newsburst.web.downloads import listed_file
from newsburst.web.schema import Download
from tests.pipeline.desk import DESK
from tests.store.made import MARKUP, event, quake
from tests.stories.made import event_of, post, saver, step


def walk(api, kind, **params):
    while True:
        page = api.get(f"/api/{kind}", params=params).raise_for_status().json()
        yield from page[kind]
        if page["next_cursor"] is None:
            return
        params["cursor"] = page["next_cursor"]


def test_events_come_back_whole_newest_first_a_page_at_a_time(api, add):
    events = [event(f"e{day}", day=day, frame=quake(day)) for day in range(7)]
    add(*events, event("dropped", kept=False))
    assert msgspec.convert(list(walk(api, "events", limit=3)), list[Event]) == events[::-1]
    assert [found["id"] for found in walk(api, "events", show="rejected")] == ["dropped"]
    assert [found["id"] for found in walk(api, "events", since="2024-03-06", until="2024-03-07")] == ["e5"]


def test_stories_are_ranked_for_the_chosen_period(api, add):
    add(
        event("a1", story_id="a", score=0.9),
        event("a2", "Work on the tram line begins", story_id="a", score=0.6, day=1),
        event("b", story_id="b", score=0.5, day=1, frame=quake(3)),
    )

    def leads(**params):
        return [card["event"]["id"] for card in walk(api, "stories", limit=1, **params)]

    assert leads() == ["a1", "b"]
    assert leads(since="2024-03-02T00:00:00Z") == ["b", "a2"]
    assert leads(country="pe") == leads(type="EARTHQUAKE") == leads(place="areq") == ["b"]
    assert [found["id"] for found in api.get("/api/stories/a").json()["events"]] == ["a1", "a2"]


def test_labels_are_saved_while_a_detector_holds_the_store(api, add, store):
    add(event("a"))
    before = api.get("/api/status").json()["revision"]
    assert api.put("/api/events/a/label", json={"news": False}).status_code == 204
    assert [(label.news, label.features) for label in read_labels(store)] == [(False, {"burst": 3.5})]
    assert api.get("/api/stories").json()["stories"][0]["label"] is False
    assert api.get("/api/status").json()["revision"] > before
    api.delete("/api/events/a/label")
    assert api.get("/api/labels").json() == {"labels": []}
    assert api.put("/api/events/gone/label", json={"news": True}).status_code == 404


@pytest.mark.parametrize("query", ["limit=0", "cursor=x", "since=soon", "contry=PE"])
def test_a_wrong_parameter_is_named(api, query):
    refusal = api.get(f"/api/events?{query}")
    assert refusal.status_code == 422
    assert query.partition("=")[0] in refusal.json()["detail"]


@pytest.mark.parametrize("body", [json.dumps({"text": "a" * 100_001}), '{"text": "\\ud800"}', "{", b"\xff"])
def test_a_bad_article_is_refused(api, body):
    assert api.post(
        "/api/extract", content=body, headers={"Content-Type": "application/json"}
    ).is_client_error


def test_the_feed_is_well_formed_and_holds_posts_as_text(api, add):
    add(event("a", MARKUP + "\x00\uffff", link="javascript:alert(1)"), event("b", day=1, frame=quake(3)))
    feed = ElementTree.fromstring(api.get("/feed.atom").content)
    newer, older = feed.findall("{*}entry")
    assert (older.find("{*}title").text.strip(), older.find("{*}title").attrib) == (MARKUP, {})
    assert newer.find("{*}category").get("term") == "EARTHQUAKE"
    assert all(link.get("href").startswith(str(api.base_url)) for link in feed.iterfind(".//{*}link"))
    assert len(ElementTree.fromstring(api.get("/feed.atom?country=PE").content).findall("{*}entry")) == 1


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(api, add, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    add(event("0", story_id="0", frame=quake(3)), event("b", day=1, kept=False))
    schema = schemathesis.openapi.from_dict(api.get("/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == 13
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    for operation in operations:
        valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=20)
        @given(valid | invalid)
        def call(case):
            case.call_and_validate(base_url=str(api.base_url), checks=checks, timeout=120)

        call()


def test_a_story_has_its_own_posts_frame_and_days_under_an_old_link_too(api, store):
    burst = [post(f"q{n}", f"Quake shakes Arequipa, street {n}", "quake") for n in range(3)]
    young = [post("y", "Fuerte sismo en Arequipa", "young", day=1, lang="es")]
    quiet = [post("late", "Aid reaches Arequipa", "quake", day=3)]
    save = saver(store)
    save(step([event_of("e1", burst), event_of("e2", young)], burst + young))
    save(step([], quiet, {"quake": quake(9)}, {"young": "quake"}))
    detail = api.get("/api/stories/young").json()
    story = msgspec.convert(detail["story"], Story)
    assert (story.id, story.rank, story.langs, story.frame.casualties.dead) == ("quake", 1, ["en", "es"], 9)
    assert story.post_ids == ["q0", "q1", "q2", "y", "late"]
    assert [bar.posts for bar in story.volume] == [3, 1, 0, 1]
    assert detail["story"]["developments"] == detail["events"] and len(detail["events"]) == 2
    assert [toll["kind"] for toll in detail["tolls"]] == ["dead"]
    columns = detail["volume"]
    assert [(place, column["posts"]) for place, column in enumerate(columns) if column["posts"]] == [
        (2, 3),
        (14, 1),
        (38, 1),
    ]
    assert [column["expected"] for column in columns] == [0.05] * 24 + [0] * 24
    [card] = api.get("/api/stories").json()["stories"]
    assert card["story"] == detail["story"] | {"developments": [], "post_ids": [], "outlets": []}
    assert detail["story"]["outlets"][0] == "author-q0"


def test_a_list_downloads_as_a_spreadsheet_and_as_the_briefing(api, add):
    add(event("a", "=SUM(A1) shakes the [south](x)", frame=quake(3)), event("b"), event("c", kept=False))
    rows = list(csv.DictReader(api.get("/stories.csv?country=PE").content.decode("utf-8-sig").splitlines()))
    assert [(row["rank"], row["dead"], row["outlets"]) for row in rows] == [("1", "3", "author-a")]
    assert not rows[0]["headline"].startswith("=")
    assert len(api.get("/stories.csv?show=all").text.splitlines()) == 4
    briefing = api.get("/stories.md?q=tram OR earthquake").text
    assert "## 2. Council approves" in briefing and "3 dead" in briefing and "[south]" not in briefing
    assert "No stories." in api.get("/stories.md?q=absent").text


@pytest.mark.parametrize("since", [None, "2024-03-02T18:00:00Z"])
def test_the_briefing_tells_a_story_as_the_command_does(tmp_path, since):
    def first_story(briefing):
        return briefing.split("\n## ")[1]

    detect(DESK, db=tmp_path / "desk.db")
    detect(DESK, since=since).stories.write(tmp_path / "brief.md")
    with Store(tmp_path / "desk.db") as store:
        served = listed_file(store, Download(since=since).search(), 50, "md").decode()
    assert "40 dead, up from 12" in first_story(served)
    assert first_story(served) == first_story((tmp_path / "brief.md").read_text("utf-8"))
