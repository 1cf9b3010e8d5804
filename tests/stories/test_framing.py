from datetime import UTC, datetime, timedelta
from random import Random

import polars as pl

import newsburst
from newsburst.evaluation.generator import Stream
from newsburst.frames.posts import history

START = datetime(2025, 3, 10, tzinfo=UTC)
DETAILS = """Divers searched the hull overnight. Relatives waited at the pier. The coast guard sent two boats.
The captain is being questioned. Survivors were taken to a school. The mayor thanked local fishermen.
Strong currents slow the search. The owner declined to comment. Flags fly at half mast"""


def articles(day, toll):
    details, random = [detail.strip() for detail in DETAILS.split(".")], Random(day)
    openings = [
        "A ferry capsized off Zanzibar",
        "Zanzibar ferry capsized in rough seas",
        "Ferry capsized near Zanzibar",
    ]
    return pl.DataFrame(
        {
            "time": START + timedelta(days=day, hours=8, minutes=10 * outlet),
            "text": f"{random.choice(openings)}, leaving {toll} dead. "
            + ". ".join(random.sample(details, 4)),
            "author": f"outlet{outlet}",
        }
        for outlet in range(30)
    )


def test_articles_among_posts_get_a_frame_whose_toll_is_followed_across_days():
    chatter = Stream(days=6, posts_per_day=1000, planted=False).posts().select("time", "text", "author")
    posts = pl.concat([chatter, articles(4, 20), articles(5, 93)])
    frames = [event.frame for event in newsburst.detect(posts) if event.frame]
    assert {(frame.type, frame.place.country) for frame in frames} == {("TRANSPORT_HAZARDS", "TZ")}
    assert [report.count for report in history(frames[-1].casualties.reports, "dead")] == [20, 93]
    assert [event.frame for event in newsburst.detect(posts, all=True) if event.frame] == frames
    assert not any(event.frame for event in newsburst.detect(posts, frames=False))


def test_the_toll_of_the_charlie_hebdo_attack_rises_to_twelve(data):
    events = newsburst.detect(data / "streams" / "breaking-charliehebdo.parquet")
    frame = max((event for event in events if event.frame), key=lambda event: event.n_posts).frame
    tolls = [report.count for report in history(frame.casualties.reports, "dead")]
    assert (frame.place.name, tolls[-1]) == ("Paris", 12)
    assert tolls[0] < 12


def test_the_valencia_floods_are_one_story_in_many_languages(data):
    posts = pl.read_parquet(data / "streams" / "world-2024.parquet")
    posts = posts.filter(pl.col("time").dt.date() >= pl.date(2024, 10, 28))
    named = set(posts.filter(pl.col("text").str.contains("(?i)valencia.*flood|flood.*valencia"))["id"])
    story = max(newsburst.detect(posts).stories, key=lambda one: len(named.intersection(one.post_ids)))
    # The rest also tell of the later rain in Barcelona and Majorca.
    assert len(named.intersection(story.post_ids)) >= 0.8 * len(named)
    assert (story.frame.type, story.frame.place.country) == ("FLOODS", "ES") and len(story.langs) >= 8
    assert len([bar for bar in story.volume if bar.posts]) >= 6
