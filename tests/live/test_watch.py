import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime

import polars as pl
import pytest

from newsburst.store.database import Store
from newsburst.store.health import read_health
from tests.live.following import watching
from tests.live.made import BREAKS, HOUR, MINUTE, START, eventful, json_lines, said, shifted, story, stream
from tests.live.services import event, frame, jetstream, web
from tests.servers import wait_until
from tests.stored_alerts import read_alerts

KINDS = ["new", "update", "new"]
TOKEN = "s3cret0token0s3cret0token"


@pytest.fixture
def file(tmp_path):
    eventful().reverse().write_parquet(tmp_path / "posts.parquet")
    return tmp_path / "posts.parquet"


def kinds(out):
    return [json.loads(line)["kind"] for line in out.splitlines()]


def dump(db):
    with Store(db) as store:
        queries = [
            "SELECT body, post_ids FROM events ORDER BY id",
            "SELECT body FROM tellings ORDER BY story_id",
            "SELECT body FROM alerts ORDER BY id",
            "SELECT story_id, id, time, text FROM story_posts ORDER BY id, story_id",
        ]
        return [store.sql.execute(query).fetchall() for query in queries]


def command(*arguments):
    return [sys.executable, "-m", "newsburst", "watch", *map(str, arguments)]


def test_a_file_is_replayed_once(newsburst, file, db):
    first = newsburst("watch", file, "--db", db)
    assert (first.code, kinds(first.out)) == (0, KINDS)
    assert list(json.loads(first.out.splitlines()[0])) == ["kind", "at", "event"]
    again = newsburst("watch", file, "--db", db)
    assert (again.code, again.out) == (0, "") and "--restart" in again.err
    text = newsburst("watch", file, "--db", db, "--restart", "--format", "text").out
    assert "Update" in text and "Arequipa, PE · first reported 10 Mar · 31 dead, up from 12" in text


def test_a_later_file_carries_on_and_another_starts_afresh(newsburst, db, tmp_path):
    def replay(posts):
        posts.write_csv(tmp_path / "part.csv")
        return newsburst("watch", tmp_path / "part.csv", "--db", db)

    early = replay(eventful().filter(pl.col("time") < START + HOUR))
    assert early.out == "" and "no alerts for another 1 h" in early.err
    assert kinds(replay(eventful().filter(pl.col("time") >= START + HOUR)).out) == KINDS
    assert kinds(replay(stream(story())).out) == ["new"]


def test_standard_input_survives_bad_lines(newsburst, db):
    lines = json_lines(eventful()).splitlines(keepends=True)
    lines[700:700] = [b"not json\n", b'{"text": ' + b"[" * 100_000 + b"\n", b"\xff\xfe\n", b'{"other": 1}\n']
    result = newsburst("watch", "-", "--db", db, stdin=b"".join(lines).rstrip())
    assert (result.code, kinds(result.out)) == (0, KINDS) and "skipped 4 of" in result.err
    older = newsburst("watch", "-", "--db", db, stdin=b"".join(lines[:50]))
    assert "--restart" in older.err
    ahead = json_lines(shifted(story(), datetime.now(UTC) + 5 * HOUR))
    assert "--tz" in newsburst("watch", "-", "--db", db, "--restart", stdin=ahead).err


@pytest.mark.parametrize("piped", [False, True])
def test_deletions_in_saved_frames_are_honoured(newsburst, db, tmp_path, piped):
    posts = stream(story(), hours=2.5)
    lines = [frame(post) for post in posts.to_dicts()]
    gone = [post | {"time": posts["time"].max()} for post in story().to_dicts()]
    lines += [frame(post, operation="delete") for post in gone[::2]]
    lines += [event("account", post["author"], post["time"], {"active": False}) for post in gone[1::2]]
    (tmp_path / "frames").write_text("\n".join(lines))
    result = newsburst(
        "watch", "-" if piped else tmp_path / "frames", "--db", db, stdin="\n".join(lines).encode()
    )
    assert result.code == 0 and (piped or not kinds(result.out))
    assert b"quake-" not in db.read_bytes() and b"earthquake" not in db.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["blusky"], 1, "give bluesky"),
        ([f"ftp://127.0.0.1/?key={TOKEN}"], 2, "ftp://"),
        (["mastodon"], 2, "not valid"),
        ([f"mastodon:http://127.0.0.1/?access_token={TOKEN}"], 2, "MASTODON_TOKEN"),
        (["-", "--notify", f"nothing://{TOKEN}"], 2, "--notify address 1"),
        (["-", "--format", "csv"], 2, "text or jsonl"),
        (["-", "--poll", "0s"], 2, "--poll"),
        (["-"], 1, "one JSON object a line"),
    ],
)
def test_mistakes_get_one_line(newsburst, db, arguments, code, words):
    result = newsburst("watch", *arguments, "--db", db, stdin=b"time,text\n2024-01-01,hello\n")
    assert (result.code, result.err.count("\n")) == (code, 1)
    assert words in result.err and TOKEN not in result.err


def test_a_webhook_is_retried_and_its_token_stays_secret(newsburst, file, db):
    answers = [(429, {}, ""), None, (500, {}, TOKEN)]
    with web(lambda _: answers.pop() if answers else (200, {}, "")) as hook:
        result = newsburst("watch", file, "--db", db, "--notify", f"{hook.url}/{TOKEN}")
    titles = [json.loads(request.body)["title"] for request in hook.requests]
    assert [title.split(":")[0] for title in titles] == ["New"] * 4 + ["Update", "New"]
    assert "31 dead" in titles[4] and hook.requests[0].path == f"/{TOKEN}"
    assert TOKEN not in result.err + result.out and TOKEN.encode() not in db.read_bytes()


def test_a_dead_webhook_holds_up_no_other_and_loses_nothing(newsburst, file, db):
    with web(lambda request: (503 if request.path == "/dead" else 200, {}, "")) as hook:
        result = newsburst(
            "watch", file, "--db", db, "--notify", f"{hook.url}/dead", "--notify", f"{hook.url}/a"
        )
        assert kinds(result.out) == KINDS and "address 1 (JSON): 3." in result.err
        mended = newsburst(
            "watch", file, "--db", db, "--notify", f"{hook.url}/b", "--notify", f"{hook.url}/a"
        )
    bodies = {path: [one.body for one in hook.requests if one.path == path] for path in ("/a", "/b")}
    assert mended.out == "" and len(bodies["/a"]) == 3 and bodies["/a"] == bodies["/b"]


def test_a_replay_that_is_killed_again_and_again_ends_like_an_unbroken_one(newsburst, file, db, tmp_path):
    unbroken = newsburst("watch", file, "--db", tmp_path / "unbroken.db").out.splitlines()
    chance, shown, kills = random.Random(0), [], 0
    # With a commit after each arrival, a kill can fall at any stage of the stream.
    eager = "import newsburst.live.watch as w, newsburst.cli.app as a; w.COMMIT_SECONDS = 0; a.main()"

    def played():
        with Store(db) as store:
            row = store.sql.execute("SELECT state FROM streams").fetchone()
        return json.loads(json.loads(row[0])["cursors"].get("files", "{}")).get("time", 0) if row else 0

    with web(lambda _: (200, {}, "")) as hook:
        for minutes in [-60, 1, 21, None]:
            arguments = ["watch", file, "--db", db, "--notify", hook.url]
            process = subprocess.Popen(
                [sys.executable, "-c", eager, *arguments], stdout=subprocess.PIPE, text=True
            )
            if minutes is not None:
                goal = (BREAKS + (minutes - 10) * MINUTE).timestamp() * 1e6
                while process.poll() is None and played() < goal:
                    time.sleep(0.005)
                time.sleep(chance.random() / 20)
                process.kill()
            shown += process.communicate()[0].splitlines()
            kills += process.returncode == -signal.SIGKILL
    assert kills >= 2 and process.returncode == 0
    assert dump(db) == dump(tmp_path / "unbroken.db")
    sent = [request.body for request in hook.requests]
    assert list(dict.fromkeys(shown)) == unbroken and len(set(sent)) == len(unbroken)
    assert max(len(shown), len(sent)) <= len(unbroken) + kills


def test_a_full_disk_stops_it_with_one_line_and_the_next_run_carries_on(newsburst, file, db, tmp_path):
    newsburst("watch", file, "--db", tmp_path / "compiled.db")
    Store(db).close()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (250_000, 250_000))

    full = subprocess.run(
        command(file, "--db", db, "--lang", "en"), preexec_fn=limit, capture_output=True, text=True
    )
    assert full.returncode == 1 and full.stderr.splitlines()[-1].startswith("Error: Cannot use the database")
    assert kinds(full.stdout + newsburst("watch", file, "--db", db, "--lang", "en").out) == KINDS


def test_a_pipe_that_stays_open_alerts_without_more_posts_and_stops_on_a_signal(db):
    posts = stream(story(posts=12, every=0.1)).filter(pl.col("time") < BREAKS + MINUTE / 30)
    with subprocess.Popen(command("-", "--db", db), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json_lines(posts))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["kind"] == "new"
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(30) == 0
    with Store(db) as store:
        assert [(one.status, one.n_posts) for one in read_health(store)] == [("ended", len(posts))]


def test_jetstream_fills_the_past_while_a_feed_waits_and_a_restart_resumes(db):
    posts = shifted(stream(story(at=START + 2.1 * HOUR), hours=2.3), datetime.now(UTC))
    frames = [(post["time"].timestamp() * 1e6, frame(post)) for post in posts.to_dicts()]
    rss = "<rss><channel><item><title>Tram line opens</title></item></channel></rss>"

    def since(request):
        return [raw for time, raw in frames if time >= int(request.query["cursor"])]

    script = [lambda request: since(request)[:600], since]
    with jetstream(*script) as server, web(lambda _: (200, {}, rss)) as feed:
        sources = (server.url, f"{feed.url}/rss?key={TOKEN}")
        with watching(*sources, db=db, window="25m") as (watch, alerts):
            wait_until(lambda: alerts and watch.engine.now >= posts["time"].max())
        assert said(alerts) == [("new", "EARTHQUAKE")] and "late" not in watch.engine.tally.skipped
        with watching(*sources, db=db, window="25m") as (watch, later):
            wait_until(lambda: watch.engine.tally.rows)
    assert later == [] and watch.engine.tally.posts == 0 and watch.engine.tally.rows < 20
    with Store(db) as store:
        assert read_alerts(store) == alerts and len(read_health(store)) == 2
    assert TOKEN.encode() not in db.read_bytes()


def test_one_wrong_source_does_not_stop_the_others(newsburst, file, db):
    with web(lambda _: (404, {}, "")) as feed:
        result = newsburst("watch", file, feed.url, "--db", db)
    assert (result.code, kinds(result.out)) == (1, KINDS) and "HTTP 404" in result.err


def test_a_replay_ends_with_its_retention_applied(newsburst, db, tmp_path):
    stream(story(), hours=6).write_parquet(tmp_path / "posts.parquet")
    newsburst("watch", tmp_path / "posts.parquet", "--db", db, "--retention", "1h")
    with Store(db) as store:
        query = "SELECT count(*), count(text) FROM story_posts WHERE id LIKE 'quake-%' AND NOT is_quoted"
        [(n_posts, n_texts)] = store.sql.execute(query)
    assert n_posts and not n_texts
