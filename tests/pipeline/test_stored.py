import sqlite3
from contextlib import closing
from itertools import count, islice
from types import SimpleNamespace

import polars as pl
import pytest

from newsburst.evaluation.generator import Stream
from newsburst.pipeline import batch, contexts
from newsburst.pipeline.api import detect, plan

pytestmark = pytest.mark.usefixtures("saving_each_window")
POSTS = Stream(days=6, posts_per_day=900).posts()


@pytest.fixture
def posts(tmp_path):
    POSTS.write_parquet(tmp_path / "posts.parquet")
    return tmp_path / "posts.parquet"


def interrupt(posts, after, **options):
    job = plan(posts, **options)
    with closing(job._stored(job.db)) as windows:
        assert len(list(islice(windows, after))) == after


def calls(monkeypatch, module, name):
    made, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: made.append(1) or real(*arguments))
    return made


def stored(db):
    with closing(sqlite3.connect(db)) as sql:
        queries = ("SELECT body, post_ids FROM events ORDER BY serial", "SELECT * FROM tellings ORDER BY 1")
        return [sql.execute(query).fetchall() for query in queries]


@pytest.mark.parametrize(
    ("options", "after", "recounted"),
    [
        ({"window": "1d"}, 1, 1),
        ({"window": "1d", "tz": "Asia/Kolkata"}, 4, 4),
        ({"window": "3h"}, 30, 28),
        ({"window": "3h", "since": "2025-03-13T07:00"}, 4, 4),  # Earlier windows count as remaining.
        ({"window": "1h", "preset": "twevent"}, 90, 56),
    ],
)
def test_a_resumed_run_equals_an_unbroken_one(
    newsburst, posts, tmp_path, monkeypatch, options, after, recounted
):
    flags = [f"--{name}={value}" for name, value in options.items()]

    def run(name):
        out = tmp_path / f"{name}.csv"
        brief = tmp_path / f"{name}.md"
        files = ("--db", tmp_path / name, "--posts-out", out, "-o", "-", "-o", brief)
        result = newsburst("detect", posts, *flags, "--all", *files)
        written = (out.read_bytes(), brief.read_bytes(), stored(tmp_path / name))
        return result.err, (result.code, result.out, *written)

    detected = calls(monkeypatch, batch, "find_in")
    _, expected = run("unbroken")
    remaining = len(detected) - after
    interrupt(posts, after, db=tmp_path / "broken", all=True, posts_out=tmp_path / "broken.csv", **options)
    detected.clear()
    counted = calls(monkeypatch, contexts, "_count")
    notices, found = run("broken")
    assert found == expected and found[1] and "Resuming from 2025-03-1" in notices
    assert (len(detected), len(counted)) == (remaining, remaining + recounted)
    assert "Resuming" not in run("broken")[0]


def test_a_changed_input_or_option_starts_afresh(newsburst, posts, tmp_path):
    db = tmp_path / "db"
    interrupt(posts, 4, db=db)
    assert "Resuming" not in newsburst("detect", posts, "--db", db, "--window", "12h").err
    for source in (posts, tmp_path):
        POSTS.write_parquet(posts)
        interrupt(source, 4, db=db)
        POSTS.filter(pl.col("time").dt.day() != 11).write_parquet(posts)
        changed = newsburst("detect", source, "--db", db)
        assert "Resuming" not in changed.err and changed.out == newsburst("detect", posts).out


def test_frames_are_never_resumed(tmp_path):
    interrupt(POSTS, 4, db=tmp_path / "db")
    other = Stream(days=5, posts_per_day=900, seed=1).posts()
    stored, plain = ([event.evidence for event in detect(other, db=db)] for db in (tmp_path / "db", None))
    assert stored == plain


def test_a_mistyped_command_does_not_cost_the_progress(newsburst, posts, tmp_path):
    interrupt(posts, 4, db=tmp_path / "db")
    assert newsburst("detect", tmp_path / "typo.parquet", "--db", tmp_path / "db").code == 1
    assert "Resuming" in newsburst("detect", posts, "--db", tmp_path / "db").err


@pytest.mark.parametrize("in_a_bunch", [3, 1000])
def test_windows_saved_in_bunches_and_resumed_equal_those_saved_singly(
    posts, tmp_path, monkeypatch, in_a_bunch
):
    expected = detect(posts, db=tmp_path / "singly", window="6h")
    monkeypatch.setattr("newsburst.pipeline.stored.time", SimpleNamespace(monotonic=count().__next__))
    monkeypatch.setattr("newsburst.pipeline.stored.SECONDS_BETWEEN_SAVES", in_a_bunch)
    interrupt(posts, 10, db=tmp_path / "bunched", window="6h")
    assert list(detect(posts, db=tmp_path / "bunched", window="6h")) == list(expected) != []
    assert stored(tmp_path / "bunched") == stored(tmp_path / "singly")
