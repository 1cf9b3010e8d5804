"""What users made with release 0.1.0 still opens whole. `make.py` tells how each file was written."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

import newsburst as library
from newsburst.background.anchors import open_anchors
from newsburst.detection.learned.files import load_filter
from newsburst.text.tokens import hash_phrases


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def holds(new, old):
    """Later releases may add fields, but not drop or change any."""
    if isinstance(old, dict):
        return all(holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@contextmanager
def served(db):
    command = [sys.executable, "-m", "newsburst", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stderr if line.startswith("Serving")).split()[-1]
            with httpx.Client(base_url=address, trust_env=False, timeout=120) as client:
                yield lambda route, **asked: client.get(route, params=asked).raise_for_status().json()
        finally:
            server.terminate()


def test_a_detect_database_serves_every_event_story_and_label():
    found = lines(Path("found.jsonl").read_text("utf-8"))
    labels = {
        label["event_id"]: label["news"] for label in lines(Path("found.labels.jsonl").read_text("utf-8"))
    }
    with served("detect.db") as get:
        events = {event["id"]: event for event in get("/api/events", show="all", limit=500)["events"]}
        assert len(events) == len(found) == 139 and all(holds(events[one["id"]], one) for one in found)
        assert {label["event_id"]: label["news"] for label in get("/api/labels")["labels"]} == labels
        kept = [event for event in found if event["kept"]]
        assert len(get("/api/stories")["stories"]) == len({event["story_id"] for event in kept}) == 12
        for event in kept:
            story = get(f"/api/stories/{event['story_id']}")
            own = [one for one in kept if one["story_id"] == event["story_id"]]
            told = story["story"]
            assert set(told["post_ids"]) == {post for one in own for post in one["post_ids"]}
            assert [bar["posts"] for bar in told["volume"] if bar["posts"]] == [one["n_posts"] for one in own]
            assert told["n_sources"] == sum(one["n_sources"] for one in own)
            assert (told["frame"] or {}).get("type") == (own[-1]["frame"] or {}).get("type")
            assert any(told["headline"] in post["text"] for one in own for post in one["evidence"])
            assert story["labels"][event["id"]] == labels[event["id"]]
            assert event["id"] in [one["id"] for one in get("/api/events", q=event["segments"][0])["events"]]


@pytest.mark.parametrize(
    ("candidates", "labels"),
    [(["--db", "detect.db"], ["--db", "detect.db"]), (["found.jsonl"], ["found.labels.jsonl"])],
)
def test_labels_still_measure_and_teach(newsburst, candidates, labels):
    assert "139 of 139 candidates are labelled, 13 as news" in newsburst("label", *candidates).err
    assert json.loads(newsburst("evaluate", "labels", *candidates).out)["f1"] == 1
    assert newsburst("train", "filter", *labels, "--model", "logistic", "-o", "new.npz").code == 0
    assert any(event.frame for event in library.detect("days.csv", filter="new.npz"))


def test_a_watch_carries_on_without_repeating_its_alert(newsburst):
    """The quake has had its alert, with 12 dead, and is still running."""
    with served("watch.db") as get:
        [quake] = get("/api/events", type="EARTHQUAKE")["events"]
    assert quake["frame"]["casualties"]["dead"] == 12
    result = newsburst("watch", "hours.csv", "--db", "watch.db")
    assert "2,771 replayed before" in result.err
    update, fire = lines(result.out)
    assert (update["kind"], update["event"]["story_id"]) == ("update", quake["story_id"])
    assert update["event"]["frame"]["casualties"]["dead"] == 31
    with served("watch.db") as get:
        told = get(f"/api/stories/{quake['story_id']}")["story"]
    assert told["frame"]["casualties"]["dead"] == 31
    assert {*quake["post_ids"], *update["event"]["post_ids"]} <= set(told["post_ids"])
    assert len(set(told["post_ids"])) == told["n_posts"]
    assert fire["kind"] == "new" and fire["event"]["frame"]["type"] in ("FIRE", "INDUSTRIAL_ACCIDENT")


def test_a_filter_keeps_the_news(newsburst):
    assert load_filter("filter.npz").card["sources"] == ["found.labels.jsonl"]
    kept = lines(newsburst("detect", "days.csv", "--filter", "filter.npz", "--format", "jsonl").out)
    news = [event for event in lines(Path("found.jsonl").read_text("utf-8")) if event["kept"]]
    posts = {post for event in kept for post in event["post_ids"]}
    assert all(event["headline_post_id"] in posts for event in news) and len(kept) < 2 * len(news)


def test_a_tagger_reads_its_language(newsburst):
    text = "Un incendio afectó a Rosario el lunes según las autoridades."
    [frame] = library.extract(text, model="tagger.npz")
    assert (frame.type, [span.text for span in frame.spans]) == ("FIRE", ["incendio", "Rosario", "lunes"])
    printed = newsburst("extract", "-", "--model", "tagger.npz", stdin=text.encode()).out
    assert [frame["type"] for frame in json.loads(printed)["frames"]] == ["FIRE"]


def test_a_background_spares_the_warm_up_and_can_be_extended(newsburst):
    first_hours = newsburst("watch", "hours.csv", "--db", "new.db", "--background", "past.background")
    assert first_hours.code == 0 and "Warming up" not in first_hours.err
    assert any(event.frame for event in library.detect("days.csv", background="past.background"))
    Path("next.csv").write_text("time,text\n2025-03-21T10:00,The library opens late today\n")
    extended = newsburst("background", "next.csv", "-o", "past.background", "--extend")
    assert "from 6,290 posts in 11 windows" in extended.err


def test_anchors_give_their_link_probabilities(newsburst):
    q = open_anchors("en.anchors").q(hash_phrases(["Arequipa", "Peru", "port", "has"]))
    assert q.tolist() == pytest.approx([1, 1 / 3, 1 / 4, 0])
    assert "came from Wikipedia" in newsburst("detect", "days.csv", "--anchors", "en.anchors").err
