import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from newsburst.cli.commands import demo
from newsburst.evaluation.generator import Stream
from newsburst.store.database import Store

POSTS = Stream(days=5, posts_per_day=500).posts().select("id", "time", "text", "author")
PROGRAM = [sys.executable, "-m", "newsburst"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    POSTS.write_csv("posts.csv")


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def stored(sql):
    with Store("news.db", create=False) as store:
        return store.sql.execute(sql).fetchall()


def test_results_go_to_stdout_and_notices_to_stderr(newsburst):
    with Path("posts.csv").open("a") as file:
        file.write("bad,some time,A row without a time,ana\n")
    run = newsburst("detect", "posts.csv")
    assert run.code == 0
    assert "Thu 13 Mar 2025" in run.out and "Arequipa" in run.out and "Read" not in run.out
    assert f"skipped 1 of {len(POSTS) + 1:,} rows" in run.err and "Q(s)" not in run.err
    assert "\x1b" not in run.out + run.err


def test_every_output_holds_the_same_events(newsburst):
    names = ["e.jsonl", "e.csv", "e.parquet", "e.html", "e.geojson"]
    run = newsburst("detect", "posts.csv", *(f"--output={name}" for name in names))
    piped = newsburst("detect", "-", "--format", "jsonl", stdin=Path("posts.csv").read_bytes())
    ids = [event["id"] for event in lines(piped.out)]
    assert (run.code, run.out) == (0, "") and len(ids) >= 3
    assert Path("e.jsonl").read_text("utf-8") == piped.out
    assert pl.read_parquet("e.parquet")["id"].to_list() == ids
    assert pl.read_csv("e.csv", infer_schema=False)["id"].to_list() == ids
    assert all(id in Path("e.html").read_text("utf-8") for id in ids)
    [first, *_] = json.loads(Path("e.geojson").read_bytes())["features"]
    assert first["properties"]["country"] == "PE"


def test_posts_out_gives_the_rows_back_with_their_events(newsburst):
    POSTS.rename({"text": "Body"}).with_columns(likes=7).write_parquet("own.parquet")
    run = newsburst("detect", "own.parquet", "--format", "jsonl", "--posts-out", "rows.parquet")
    rows = pl.read_parquet("rows.parquet")
    assert rows.drop("event_id", "story_id").sort("id").equals(pl.read_parquet("own.parquet").sort("id"))
    expected = {(post, e["id"], e["story_id"]) for e in lines(run.out) for post in e["post_ids"]}
    assert set(rows.drop_nulls("event_id").select("id", "event_id", "story_id").rows()) == expected != set()


def test_the_database_gets_every_candidate_once(newsburst):
    everything = lines(newsburst("detect", "posts.csv", "--all", "--format", "jsonl").out)
    plain = newsburst("detect", "posts.csv", "--query", "velden")
    for _ in range(2):
        assert newsburst("detect", "posts.csv", "--query", "velden", "--db", "news.db").out == plain.out
        assert sorted(id for (id,) in stored("SELECT id FROM events")) == sorted(e["id"] for e in everything)
    assert stored("SELECT count(*) FROM runs WHERE finished IS NULL") == [(0,)]


def test_post_text_steers_neither_terminal_nor_spreadsheet(newsburst):
    POSTS.with_columns(
        text="=1+1 " + pl.col("text").str.replace_all(" ", " \x1b[2J\x9b\u202e\x07 ", literal=True),
        author="=" + pl.col("author"),
    ).write_parquet("odd.parquet")
    for format in ("table", "jsonl", "csv"):
        out = newsburst("detect", "odd.parquet", "--all", "--format", format, "--posts-out", "rows.csv").out
        assert "Arequipa" in out and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", out)
    cells = [
        cell for row in csv.reader(io.StringIO(out + Path("rows.csv").read_text("utf-8"))) for cell in row
    ]
    assert "'=ana_0" in cells and not any(cell.startswith(("=", "@", "+")) for cell in cells)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty|no rows"),
        ("time,text\n", "no rows"),
        ("time,likes\n2024-01-01,3\n", "--text-column"),
        ("text\nhello there\n", "--time-column"),
        ("time,text\nsoon,hello there\n", "--time-column"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(newsburst, content, words):
    Path("bad.csv").write_text(content)
    run = newsburst("detect", "bad.csv", "-o", "e.jsonl", "--posts-out", "rows.csv")
    assert (run.code, run.out, run.err.count("\n")) == (1, "", 1)
    assert "bad.csv" in run.err and re.search(words, run.err)
    assert sorted(os.listdir()) == ["bad.csv", "posts.csv"]  # noqa: PTH208


def test_too_few_posts_get_one_line_and_success(newsburst):
    POSTS[:5].write_csv("few.csv")
    run = newsburst("detect", "few.csv", "-o", "e.jsonl")
    assert (run.code, run.err.count("\n")) == (0, 1)
    assert "two sources that report it" in run.err and "--window" in run.err
    assert Path("e.jsonl").read_bytes() == b""


def test_a_period_without_posts_says_so(newsburst):
    run = newsburst("detect", "posts.csv", "--since", "2030-01-01")
    assert (run.code, run.out) == (0, "") and "widen --since" in run.err


@pytest.mark.parametrize(
    "options",
    [
        "--window 5", "--window 0s", "--tz Mars/Base", "--preset best", "--lang english", "--only-lang 1",
        "--since soon", "--since 01/02/2024", "--since 2024-02-02 --until 2024-02-01", "--type party",
        "--country Atlantis", "--type fire --no-frames", "--query ?", "--format xml", "--format parquet",
        "-o e.xlsx", "-o - -o -", "-o e.csv -o e.csv", "-o e.csv --posts-out e.csv", "--posts-out rows.html",
        "-o e.csv --db e.csv", "--date-order myd",
    ],
)  # fmt: skip
def test_wrong_usage_is_caught_before_any_reading(newsburst, options):
    run = newsburst("detect", "no-such-file", *options.split())
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert "no-such-file" not in run.err


def test_a_missing_folder_is_caught_before_any_reading(newsburst):
    run = newsburst("detect", "no-such-file", "--posts-out", "nowhere/rows.csv")
    assert run.code == 2 and "nowhere" in run.err


@pytest.mark.parametrize("flag", ["-o", "--posts-out"])
@pytest.mark.parametrize(
    ("source", "target"), [("posts.csv", "./posts.csv"), ("posts.csv", "link.csv"), (".", "posts.csv")]
)
def test_an_input_is_never_overwritten(newsburst, flag, source, target):
    Path("link.csv").symlink_to("posts.csv")
    run = newsburst("detect", source, flag, target)
    assert run.code == 2 and "part of the input" in run.err
    assert Path("posts.csv").read_text("utf-8") == POSTS.write_csv()


def test_a_reader_that_leaves_early_costs_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [*PROGRAM, "detect", "posts.csv", "--posts-out", "rows.parquet"]
    run = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert run.returncode == 0 and "Error" not in run.stderr
    assert len(pl.read_parquet("rows.parquet")) == len(POSTS)


def test_the_demo_finds_its_plants_and_says_that_it_is_generated(newsburst):
    run = newsburst("demo", "--format", "jsonl")
    gold = Stream().gold()
    planted = dict(gold.select("id", "event").rows())
    assert run.code == 0 and "generated" in run.err
    assert {planted.get(event["headline_post_id"]) for event in lines(run.out)} == set(
        gold.filter("news")["event"]
    )


@pytest.mark.parametrize(
    ("started", "path", "said"),
    [
        (".venv/bin/newsburst", "", ".venv/bin/newsburst"),
        ("/my tools/newsburst", "", "'/my tools/newsburst'"),
        ("/tools/newsburst", str(Path(sys.executable).parent), "newsburst"),
    ],
)
def test_the_demo_suggests_a_command_that_can_be_found(monkeypatch, started, path, said):
    monkeypatch.setattr(sys, "argv", [started])
    monkeypatch.setenv("PATH", path)
    assert demo._own_command() == said


def test_the_demo_serves_a_database_of_its_own(newsburst, monkeypatch):
    served = []

    def serve(db, port, note):
        with Store(db, create=False) as store:
            served.append((db, port, note, store.sql.execute("SELECT count(*) FROM events").fetchone()[0]))

    monkeypatch.setattr("newsburst.web.server.serve", serve)
    assert newsburst("demo", "--serve", "--port", "0").code == 0
    [(db, port, note, count)] = served
    assert port == 0 and "generated" in note and count > 10 and not db.exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flag", ["-o", "--posts-out"])
@pytest.mark.parametrize("name", ["full.parquet", "full.csv", "full.jsonl"])
def test_a_full_disk_gets_one_line(newsburst, flag, name):
    Path(name).symlink_to("/dev/full")
    run = newsburst("detect", "posts.csv", flag, name)
    assert (run.code, run.err.count("\n")) == (1, 1) and "No space left" in run.err


def test_earlier_outputs_in_the_folder_change_nothing(newsburst):
    first = newsburst("detect", ".", "--format", "jsonl")
    outputs = [f"--output=e.{name}" for name in ("jsonl", "json", "csv", "parquet", "geojson", "html", "txt")]
    assert newsburst("detect", "posts.csv", *outputs).code == 0
    again = newsburst("detect", ".", "--format", "jsonl")
    assert lines(first.out) and again.out == first.out
    assert f"Read {len(POSTS):,} posts.\n" in again.err and "passed over 7 files" in again.err
    assert "holds events" in newsburst("detect", "e.csv").err
    assert newsburst("inspect", "e.csv", "--text-column", "headline", "--time-column", "first_seen").code == 0


def test_labelled_posts_read_back_as_the_same_posts(newsburst):
    first = newsburst("detect", "posts.csv", "--posts-out", "labelled.csv", "--format", "jsonl")
    assert "'@" in Path("labelled.csv").read_text("utf-8")
    again = newsburst("detect", ".", "--format", "jsonl")
    assert again.out == first.out and f"{len(POSTS):,} duplicate" in again.err


def test_an_empty_result_says_what_to_try(newsburst):
    assert "chosen languages" in newsburst("detect", "posts.csv", "--only-lang", "ja").err
    run = newsburst("detect", "posts.csv", "--until", "2025-03-13")
    assert "Found 0 events" in run.err and "--all shows" in run.err
