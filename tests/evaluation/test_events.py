import json

import msgspec
import pytest

from newsburst.evaluation.events import Reported, read_gold, score_events
from newsburst.model.errors import NewsburstError


def posts(prefix, start, stop):
    return [f"{prefix}{n}" for n in range(start, stop)]


GOLD = {
    post: label
    for label, size in (("quake", 20), ("vote", 10), ("tiny", 5))
    for post in posts(label, 0, size)
}
EVENTS = [
    Reported(posts("quake", 0, 8) + posts("vote", 0, 2), "2024-03-01T00:00:00Z", "a"),
    Reported(posts("quake", 8, 13) + posts("chat", 0, 5), "2024-03-01T12:00:00Z", "b"),
    Reported(posts("quake", 13, 20), "2024-03-02T00:00:00Z", "a"),
    Reported(posts("tiny", 0, 5), "2024-03-02T00:00:00Z", "c"),
    Reported(posts("vote", 2, 6), "2024-03-02T00:00:00Z", "d"),
]
SCORES = {
    "reported": 5,
    "labelled": 2,
    "precision": 0.8,
    "recall": 0.5,
    "f1": 0.615,
    "duplicates": 0.25,
    "purity": 0.95,
    "story_f1": round((30 / 37 + 8 / 14) / 2, 3),
}


def test_a_worked_example():
    assert score_events(EVENTS, GOLD) == SCORES


def test_no_events_score_nothing():
    assert score_events([], GOLD) == dict.fromkeys(SCORES, 0) | {"labelled": 2}


@pytest.mark.parametrize(
    "content",
    [
        "id,event\n007,é\n8,b\n".encode(),
        "\ufeffID;Event;note\r\n007;é;x, y\r\n8;b;\r\n9;;\r\n;;\r\n".encode(),
        "sep=;\nLabels, March\n\nid;event\n007;E\u0301.\n8;B\n".encode(),
        "event\tid\ré\t007\rb\t8".encode("utf-16"),
        '\n"id", "event"\n007, é \n\n8, "b"\n8,b\n'.encode(),
    ],
)
def test_gold_as_people_save_it(tmp_path, content):
    (tmp_path / "gold.csv").write_bytes(content)
    assert read_gold(tmp_path / "gold.csv") == {"007": "é", "8": "b"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "columns id and event"),
        ("post,label\n1,a", "columns id and event"),
        ("id,event\n2.5E+17,a\n2.5E+17,b", "two events"),
        ('id,event\n1,"a\n2,b\n', "not a CSV table"),
    ],
)
def test_bad_gold_is_explained(tmp_path, content, message):
    (tmp_path / "gold.csv").write_text(content)
    with pytest.raises(NewsburstError, match=message):
        read_gold(tmp_path / "gold.csv")


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.csv").write_text("id,event\n" + "\n".join(map(",".join, GOLD.items())))
    return tmp_path / "gold.csv"


def test_the_command_leaves_out_rejected_candidates(newsburst, gold):
    lines = msgspec.json.Encoder().encode_lines([*EVENTS, Reported(["chat1"], "2024-03-01", "e", kept=False)])
    result = newsburst("evaluate", "events", "-", gold, stdin=lines)
    assert json.loads(result.out) == SCORES
    assert "1 rejected" in result.err


@pytest.mark.parametrize(
    ("lines", "message"),
    [(b"id,headline\n", "line 1"), (msgspec.json.encode(Reported(["x"], "2024", "a")), "No id in")],
)
def test_the_command_explains_wrong_events(newsburst, gold, lines, message):
    result = newsburst("evaluate", "events", "-", gold, stdin=lines)
    assert (result.code, result.out) == (1, "")
    assert message in result.err
