import json

import pytest
from sklearn.metrics import roc_auc_score

from newsburst.evaluation.generator import Stream
from newsburst.evaluation.labels import open_sheet, read_label_file
from newsburst.report.jsonl import json_line
from newsburst.store.database import Store
from newsburst.store.events import save_events
from newsburst.store.runs import Run
from tests.store.made import event

EVENTS = [event(id, f"Headline {id}", kept=id in "ab") for id in "dcba"]


@pytest.fixture
def candidates(tmp_path):
    (tmp_path / "found.jsonl").write_bytes(b"".join(map(json_line, EVENTS)))
    return tmp_path / "found.jsonl"


@pytest.fixture(params=["file", "database"])
def source(request, candidates, tmp_path):
    """The arguments that name the candidates."""
    if request.param == "file":
        return [candidates]
    with Store(tmp_path / "events.db", detector=True) as store:
        save_events(store, Run(store, "detect", [], {}).id, EVENTS)
    return ["--db", tmp_path / "events.db"]


def saved(source):
    with open_sheet(None, None, source[1]) if source[1:] else open_sheet(source[0], None, None) as sheet:
        return {label.event_id: label.news for label in sheet.labels()}


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        ("y n q y", {"a": True, "b": False}),
        ("Y?sN", {"a": True, "c": False}),
        ("uynuun", {"a": False}),
        ("yu", {}),
        ("ysuy", {"a": True, "b": True}),
        ("yyyyun", {"a": True, "b": True, "c": True, "d": False}),
    ],
)
def test_keys(newsburst, source, keys, answers):
    assert newsburst("label", *source, stdin=keys.encode()).code == 0
    assert saved(source) == answers


def test_labelling_resumes_and_is_evaluated(newsburst, source):
    newsburst("label", *source, stdin=b"ys")
    resumed = newsburst("label", *source, stdin=b"nyy")
    assert "Headline a" not in resumed.out
    assert "4 of 4 candidates are labelled, 3 as news" in resumed.err
    scores = json.loads(newsburst("evaluate", "labels", *source).out)
    assert (scores["precision"], scores["recall"], scores["f1"]) == (0.5, 0.333, 0.4)


def test_an_answer_is_saved_before_the_next_key(newsburst, source, monkeypatch):
    def keys():
        yield "y"
        raise OSError("the terminal has gone")

    monkeypatch.setattr("newsburst.cli.labelling._keys", keys)
    assert newsburst("label", *source).code == 1
    assert saved(source) == {"a": True}


def test_training_says_how_many_labels_it_lacks(newsburst, source, tmp_path):
    newsburst("label", *source, stdin=b"yny")
    labels = source if source[1:] else [source[0].with_suffix(".labels.jsonl")]
    result = newsburst("train", "filter", *labels, "-o", tmp_path / "mine.npz")
    assert (result.code, (tmp_path / "mine.npz").exists()) == (1, False)
    assert "2 news and 1 not" in result.err


def test_labels_may_come_through_a_pipe(newsburst, candidates, tmp_path):
    newsburst("label", candidates, stdin=b"yyn")
    labels = candidates.with_suffix(".labels.jsonl").read_bytes()
    run = newsburst("train", "filter", "-", "-o", tmp_path / "mine.npz", stdin=labels)
    assert "2 news and 1 not" in run.err


def test_recall_needs_the_rejected_candidates(newsburst, candidates):
    newsburst("label", candidates, stdin=b"yyyy")
    candidates.write_bytes(b"".join(json_line(event) for event in EVENTS if event.kept))
    result = newsburst("evaluate", "labels", candidates)
    assert json.loads(result.out)["recall"] is None
    assert "--all" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_label_file_that_an_editor_saved_can_grow(newsburst, candidates, encoding):
    newsburst("label", candidates, stdin=b"yn")
    labels = candidates.with_suffix(".labels.jsonl")
    labels.write_text(labels.read_text().rstrip(), encoding, newline="\r\n")
    newsburst("label", candidates, stdin=b"y")
    assert [label.news for label in read_label_file(labels)] == [True, False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"my notes\n", "not a label"),
        (b'{"newsburst_labels": 2, "verdicts": []}\n', "newer newsburst"),
    ],
)
def test_another_file_is_not_written_to(newsburst, candidates, tmp_path, content, message):
    (tmp_path / "other").write_bytes(content)
    result = newsburst("label", candidates, "--labels", tmp_path / "other", stdin=b"y")
    assert (result.code, (tmp_path / "other").read_bytes()) == (1, content)
    assert message in result.err


def test_posts_cannot_steer_the_terminal(newsburst, candidates):
    candidates.write_bytes(json_line(event("a", "Fire \x1b[2J\x07 [bold]downtown")))
    shown = newsburst("label", candidates).out
    assert "[bold]downtown" in shown
    assert not {"\x1b", "\x07"} & set(shown)


@pytest.mark.parametrize("preset", ["default", "fred"])
def test_from_posts_to_a_filter_of_ones_own(newsburst, tmp_path, preset):
    posts, found, mine = tmp_path / "posts.parquet", tmp_path / "found.jsonl", tmp_path / "mine.npz"
    Stream(days=30, posts_per_day=1500).posts().write_parquet(posts)
    detect = ["detect", posts, "--all", "--no-frames", "-o", found]
    assert newsburst(*detect, "--preset", preset).code == 0
    events = sorted(map(json.loads, found.read_text().splitlines()), key=lambda event: event["id"])
    # An editor's odd taste, which no shipped filter has: only small events.
    middle = sorted(event["n_posts"] for event in events)[len(events) // 2]
    newsburst("label", found, stdin="".join("yn"[event["n_posts"] > middle] for event in events).encode())
    labels = found.with_suffix(".labels.jsonl")

    trained = newsburst("train", "filter", labels, "-o", mine, "--preset", preset, "--model", "svm")
    assert "ROC AUC" in trained.out
    assert newsburst("train", "filter", labels, "-o", labels).code == 2
    assert newsburst(*detect, "--preset", preset, "--filter", mine).code == 0
    scores = {event["id"]: event["score"] for event in map(json.loads, found.read_text().splitlines())}
    assert roc_auc_score([e["n_posts"] <= middle for e in events], [scores[e["id"]] for e in events]) > 0.8

    wrong = newsburst(*detect, "--preset", "duarte", "--filter", mine)
    assert wrong.code == 2
    assert f"--preset {preset}" in wrong.err
