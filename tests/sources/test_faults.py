"""Inputs on which other event detectors are known to crash or to invent events, from file to events."""

import json
from datetime import timedelta

import polars as pl
import pytest

from newsburst.evaluation.generator import Stream

STREAM = Stream(days=6, posts_per_day=1000)
STORY = "Dam bursts above Orlanda valley"
WORDINGS = [
    "{} and roads are cut",
    "Police confirm: {}",
    "{}, homes flooded",
    "Just heard that {}",
    "{} say crews",
]


@pytest.fixture(scope="module")
def chatter():
    return Stream(STREAM.days, STREAM.posts_per_day, planted=False).posts().select("id", "time", "text")


@pytest.fixture(scope="module")
def posts(chatter):
    """Chatter without an author, mention or hashtag, and one story on the fifth day."""
    start = STREAM.start + timedelta(days=4, hours=9)
    story = pl.DataFrame(
        {
            "id": f"story-{n}",
            "time": start + timedelta(minutes=3 * n),
            "text": f"{WORDINGS[n % 5].format(STORY)}. {' '.join(chatter['text'][n].split()[:8])}",
        }
        for n in range(60)
    )
    return pl.concat([chatter, story]).with_columns(pl.col("text").str.replace_all("[@#]", "")).sort("time")


@pytest.fixture
def detect(newsburst, tmp_path):
    def run(posts, *options, encoding="utf-8", **saving):
        source, target = tmp_path / "posts.csv", tmp_path / "events.jsonl"
        source.write_bytes(posts.write_csv(**saving).encode(encoding))
        result = newsburst("detect", source, "-o", target, "--no-frames", *options)
        assert result.code == 0, result.err
        return [json.loads(line) for line in target.read_text(encoding="utf-8").splitlines()]

    return run


def story_of(events):
    own = [event for event in events if STORY in event["headline"]]
    assert len({event["story_id"] for event in own}) == 1
    return max(own, key=lambda event: event["n_posts"])


def test_no_author_mention_or_hashtag_anywhere(detect, posts):
    assert story_of(detect(posts))["n_posts"] >= 50


def test_a_spreadsheets_copy_gives_the_same_events(detect, posts):
    posts = posts.with_columns(pl.col("time").dt.truncate("1s"))
    saved = posts.reverse().rename({"id": "ID", "time": "Date", "text": "Message"})
    saving = {"separator": ";", "line_terminator": "\r\n", "datetime_format": "%d/%m/%Y %H:%M:%S"}
    events = detect(saved, encoding="utf-16", **saving)
    assert story_of(events)
    assert events == detect(posts)


def test_strictly_increasing_times(detect, posts):
    ticking = posts.with_columns(time=pl.lit(STREAM.start) + pl.duration(seconds=pl.int_range(pl.len()) * 80))
    assert story_of(detect(ticking))["n_posts"] >= 40


@pytest.mark.parametrize("form", ["at://did:plc:abc/app.bsky.feed.post/{}", "18446744073709{}"])
def test_unusual_ids_come_out_as_they_went_in(detect, posts, form):
    posts = posts.with_columns(id=pl.format(form, pl.int_range(pl.len()) + 551_616))
    planted = set(posts.filter(pl.col("text").str.contains(STORY))["id"])
    assert len(planted & set(story_of(detect(posts))["post_ids"])) >= 50


@pytest.mark.parametrize("year", [1970, 2099])
def test_one_absurd_date_changes_no_event(detect, posts, year):
    stray = posts.head(1).with_columns(pl.col("time").dt.replace(year=year), id=pl.lit("stray"))
    found, clean = detect(pl.concat([posts, stray])), detect(posts)
    assert story_of(found)
    assert [event["post_ids"] for event in found] == [event["post_ids"] for event in clean]


def test_a_few_posts_over_thousands_of_empty_windows(detect, chatter):
    sparse = chatter.head(20).with_columns(time=pl.col("time") + pl.duration(days=pl.int_range(20) * 200))
    assert detect(sparse, "--window", "1h") == []


def test_nothing_but_chatter(detect, chatter):
    assert detect(chatter) == []


@pytest.mark.parametrize("preset", ["default", "twevent"])
def test_every_post_identical(detect, chatter, preset):
    assert detect(chatter.with_columns(text=pl.lit(STORY)), "--preset", preset) == []
