import json
from datetime import UTC, datetime, timedelta

import pytest

START = datetime(2024, 3, 1, tzinfo=UTC)
TEXT = "The bridge over the river is closed and all of the buses are late"
TOPICS = (
    TEXT,
    "We had soup and bread for lunch with our neighbours",
    "My sister has a new job at the library",
)


def stream(times, texts=TOPICS):
    return "".join(
        f'{{"id": {n}, "date": "{time}", "body": "{texts[n % len(texts)]}"}}\n'
        for n, time in enumerate(times)
    ).encode()


def report(newsburst, *arguments, stdin=b""):
    result = newsburst("inspect", *arguments, stdin=stdin)
    assert result.code == 0, result.err
    return {line[:11].strip(): line[11:] for line in result.out.splitlines()}


def test_the_report(newsburst):
    posts = stream(START + timedelta(hours=n) for n in range(240))
    assert report(newsburst, "-", stdin=posts + stream([START, "soon"])) == {
        "Input": "standard input",
        "Format": "JSON Lines, utf-8",
        "Columns": "text = body, time = date, id = id",
        "Rows": "242",
        "Posts": "240",
        "Skipped": "1 duplicate, 1 with an unreadable time; the first unreadable time is 'soon'",
        "Time span": "2024-03-01T00:00:00+00:00 to 2024-03-10T23:00:00+00:00",
        "Languages": "en 100%",
        "Window": "--window 1d (about 24 posts in each)",
    }


@pytest.mark.parametrize(("seconds", "window"), [(0.5, "10m"), (3, "1h"), (100, "1d"), (40_000, "1w")])
def test_absurd_dates_change_neither_span_nor_window(newsburst, seconds, window):
    times = [START + timedelta(seconds=seconds * n) for n in range(8000 if seconds < 1000 else 100)]
    clean = report(newsburst, "-", stdin=stream(times))
    found = report(newsburst, "-", stdin=stream(["1970-01-01", *times, "2099-01-01"]))
    assert found["Time span"] == clean["Time span"] + ", and 2 dated far outside it"
    assert found["Window"] == clean["Window"]
    assert found["Window"].startswith(f"--window {window} ")


@pytest.mark.parametrize(("seconds", "window"), [(0.5, "2m"), (3, "10m"), (100, "6h")])
def test_a_collection_on_one_topic_gets_a_shorter_window(newsburst, seconds, window):
    times = [START + timedelta(seconds=seconds * n) for n in range(8000)]
    assert report(newsburst, "-", stdin=stream(times, [TEXT]))["Window"].startswith(f"--window {window} ")


def test_column_names_cannot_steer_the_terminal(newsburst):
    record = json.dumps({"time": str(START), "a\x1b[2J": TEXT}).encode()
    assert "text = a [2J" in report(newsburst, "-", "--text-column", "a2j", stdin=record)["Columns"]


def test_exit_codes(newsburst, tmp_path):
    missing = newsburst("inspect", tmp_path / "absent.csv")
    assert (missing.code, missing.out, missing.err.count("\n")) == (1, "", 1)
    assert newsburst("inspect", "-", "--tz", "Mars").code == 2


EXPORTS = {
    "RC_2006-02.bz2": (7615, "1,480 deleted"),
    "RS_2006-02.bz2": (427, "none"),
    "atom-reddit.xml": (25, "none"),
    "bluesky-jetstream-v1.json": (84, "907 not a post, 5 backdated, 4 without text"),
    "mastodon-statuses.json.gz": (1027, "13 without text"),
    "rss-bbc.xml": (1, "none"),
    "rss-spiegel.xml": (1, "none"),
    "snscrape-pt.json.gz": (538, "none"),
    "spreadsheet-pt.csv": (8174, "25 duplicate"),
    "telegram-result.json": (1, "3 without text"),
    "twarc2-brexit.jsonl": (100, "none"),
    "twarc2-edited.jsonl": (1, "none"),
    "twarc2-flat.jsonl": (100, "none"),
    "twarc2-streaming-output-with-error.jsonl": (7, "1 with broken JSON"),
    "tweets.js": (1986, "none"),
    "twitter-v1-uk-election.jsonl.xz": (19988, "12 duplicate"),
    "zeeschuimer-x.ndjson": (77, "none"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_real_exports(newsburst, data, name):
    found = report(newsburst, data / "exports" / name)
    assert (int(found["Posts"].replace(",", "")), found["Skipped"]) == EXPORTS[name]
