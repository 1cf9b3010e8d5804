"""Each rule of the tracker, on written posts in generated chatter."""

import msgspec
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import newsburst
from newsburst.model.posts import conform
from newsburst.model.settings import Settings
from newsburst.pipeline.batch import Checkpoint, detect_windows
from newsburst.sources.tally import Tally
from newsburst.stories.measuring import belonging
from newsburst.stories.tracking import judge, tracks
from tests.stories.happenings import (
    FLOOD,
    QUAKE,
    QUAKE_IN_SPANISH,
    QUAKE_LATER,
    RESIGNATION,
    SHOOTING,
    chatter,
    facts,
    ids,
    posts,
    stories_of,
    stream,
)

FIRST = posts("quake", QUAKE, 3, town="Arequipa", dead=12)


def later(day, dead=31):
    return posts("quake", QUAKE_LATER, day, town="Arequipa", dead=dead)


def steps(*parts, checkpoint=None):
    windows = detect_windows([conform(stream(*parts))], Settings(), Tally(), checkpoint=checkpoint)
    return (window.step for window in windows)


@pytest.mark.parametrize(
    ("texts", "towns", "type"),
    [
        (QUAKE, ("Arequipa", "Antalya"), "EARTHQUAKE"),
        (SHOOTING, ("Denver", "Vienna"), "SHOOT_OUT"),
        (FLOOD, ("Chennai", "Patna"), "FLOODS"),
    ],
)
@pytest.mark.parametrize("day", [3, 4])
def test_the_same_kind_of_disaster_in_two_places_is_two_stories(texts, towns, type, day):
    reworded = "\n".join(
        " ".join(reversed(line.split(", "))) + " tonight" * n for n, line in enumerate(texts.splitlines())
    )
    one, other = (
        posts("a", texts, 3, town=towns[0], dead=4),
        posts("b", reworded, day, 16, town=towns[1], dead=14),
    )
    found = stories_of(one, other)
    assert list(map(facts, found)) == [(type, towns[0], 4), (type, towns[1], 14)]
    assert [set(story.post_ids) for story in found] == [ids(one), ids(other)]


def test_two_kinds_of_disaster_in_one_place_are_two_stories():
    found = stories_of(
        posts("a", FLOOD, 3, town="Mumbai", dead=20), posts("b", SHOOTING, 3, 10.25, town="Mumbai", dead=3)
    )
    assert list(map(facts, found)) == [("FLOODS", "Mumbai", 20), ("SHOOT_OUT", "Mumbai", 3)]


@pytest.mark.parametrize(("day", "n_events"), [(3, 1), (4, 2)])
def test_a_happening_in_two_languages_is_one_story(day, n_events):
    spanish = posts("es", QUAKE_IN_SPANISH, day, 14, town="Perú", dead=12)
    [story] = stories_of(FIRST, spanish)
    assert set(story.post_ids) == ids(FIRST, spanish) and len(story.developments) == n_events
    assert set(story.headlines) == {"en", "es"}


@pytest.mark.parametrize("day", [4, 9])
def test_a_story_goes_on_after_a_pause_and_follows_its_toll(day):
    [story] = stories_of(FIRST, later(day))
    assert facts(story) == ("EARTHQUAKE", "Arequipa", 31) and set(story.post_ids) == ids(FIRST, later(day))


def test_posts_join_on_days_without_a_burst():
    trickle = [later(day)[n : n + 1] for n, day in enumerate((4, 5, 7))]
    [story] = stories_of(FIRST, *trickle)
    assert set(story.post_ids) == ids(FIRST, *trickle) and len(story.developments) == 1
    assert facts(story) == ("EARTHQUAKE", "Arequipa", 31)


def test_a_lone_report_from_elsewhere_does_not_join():
    other = posts("other", "Rescuers say 90 killed as magnitude 6.1 earthquake hits Valencia", 3, 11)
    [story] = stories_of(FIRST, other)
    assert set(story.post_ids) == ids(FIRST)


def test_posts_that_share_only_a_word_are_pruned():
    strays = posts(
        "stray",
        "My nan's pension came early so we got pizza lol\nlol my pension plan is a lottery ticket",
        3,
        6,
    )
    news = posts("news", RESIGNATION, 3, name="Ivo Talmar")
    [story] = stories_of(news, strays)
    assert set(story.post_ids) == set(story.developments[0].post_ids) == ids(news)
    assert story.evidence[0].id == news["id"][0] and story.n_sources <= len(news)


def test_a_side_that_is_too_small_for_an_event_is_no_story():
    [story] = stories_of(FIRST, posts("far", QUAKE_LATER, 3, 11, town="Antalya", dead=40)[:3])
    assert set(story.post_ids) == ids(FIRST)


def test_a_second_look_knows_what_the_first_decided(monkeypatch):
    def only_beside_the_first_four(self, question):
        """First keeps four posts of the burst; then whatever faces a story of that size."""
        texts = np.exp(question.features[:, belonging.FEATURES.index("texts")]).round()
        is_offered = question.features[:, belonging.FEATURES.index("offered")] > 0
        return np.where(is_offered, np.where((is_offered.cumsum() <= 4) | (texts <= 4), 1, 0.1), 0).astype(
            "f"
        )

    monkeypatch.setattr(judge.Judge, "belongs", only_beside_the_first_four)
    [story] = stories_of(FIRST)
    assert set(story.post_ids) == ids(FIRST)


def test_a_story_that_is_no_disaster_is_counted_but_not_read():
    checkpoint = Checkpoint()
    list(steps(posts("news", RESIGNATION, 3, name="Ivo Talmar"), checkpoint=checkpoint))
    [track] = checkpoint.tracker.tracks
    assert track.dossier.n_sources >= 7 and not track.dossier.panel


def test_a_copy_follows_its_original():
    copy = later(4)[:1].with_columns(
        id=pl.lit("copy"), text="RT @wire: " + pl.col("text"), author=pl.lit("z")
    )
    [story] = stories_of(FIRST, later(4)[:1], copy.with_columns(pl.col("time").dt.offset_by("1m")))
    assert "copy" in story.post_ids and story.n_sources == len(FIRST) + 1


def test_a_young_story_can_prove_to_be_part_of_an_older_one(monkeypatch):
    same = judge.Judge.same

    def only_stories(self, question):
        return same(self, question) * [
            bool(question.groups[one].tracks and question.groups[other].tracks)
            for one, other in zip(question.ones, question.others, strict=True)
        ]

    monkeypatch.setattr(judge.Judge, "same", only_stories)
    spanish = posts("es", QUAKE_IN_SPANISH, 3, 14, town="Arequipa", dead=20)
    parts = FIRST, spanish.with_columns(pl.col("text").str.replace("Arequipa", "Perú")), later(5)[3:4]
    found = list(steps(*parts))
    [(gone, kept)] = [pair for step in found for pair in step.merged.items()]
    assert {gone, kept} == {event.story_id for event in found[3].events} <= found[3].young
    events = newsburst.detect(stream(*parts))
    assert {event.story_id for event in events} == {kept} and set(events.stories[0].post_ids) == ids(*parts)
    assert {report.count for report in events.stories[0].frame.casualties.reports} >= {12, 20}
    monkeypatch.setattr(tracks, "YOUTH", 0)
    assert not any(step.merged for step in steps(*parts))


@pytest.mark.parametrize(("texts", "last_day"), [(RESIGNATION, 7), (QUAKE, 13)], ids=["small", "a disaster"])
def test_a_story_ends_after_a_pause_that_fits_it(texts, last_day):
    news, checkpoint = posts("news", texts, 3, name="Ivo Talmar", town="Arequipa", dead=12), Checkpoint()
    running = [
        bool(checkpoint.tracker.tracks)
        for _ in steps(news, posts("end", "Good night", 16), checkpoint=checkpoint)
    ]
    assert running == [3 <= day < last_day + (texts is QUAKE) for day in range(17)]


def test_a_trickle_cannot_keep_a_story_running_for_ever(monkeypatch):
    monkeypatch.setattr(tracks, "LONGEST_CALM", 3 * tracks.DAY)
    trickle = [later(day)[n : n + 1] for n, day in enumerate((4, 5, 6, 8))]
    [story] = stories_of(FIRST, *trickle)
    assert set(story.post_ids) == ids(FIRST, *trickle[:3])


def test_of_too_many_stories_the_disasters_stay(monkeypatch):
    monkeypatch.setattr(tracks, "MOST_STORIES", 1)
    checkpoint = Checkpoint()
    list(
        steps(
            FIRST, posts("news", RESIGNATION, 3, 18, name="Ivo Talmar"), later(4)[:1], checkpoint=checkpoint
        )
    )
    assert [track.dossier.frame.type for track in checkpoint.tracker.tracks] == ["EARTHQUAKE"]


def test_a_papers_candidates_stay_as_they_are():
    both = stream(FIRST, posts("b", QUAKE_LATER, 3, 16, town="Antalya", dead=40))
    [event] = [one for one in newsburst.detect(both, preset="twevent") if FIRST["id"][0] in one.post_ids]
    assert any(id.startswith("b-") for id in event.post_ids)


@settings(max_examples=8)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([QUAKE, QUAKE_LATER, FLOOD, SHOOTING]),
            st.sampled_from(["Lima", "Patna"]),
            st.integers(2, 5),
            st.integers(0, 22),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_a_post_is_in_one_story_and_a_saved_tracker_carries_on(happenings):
    parts = [
        posts(f"p{n}", texts, day, hour, town=town, dead=n + 2)
        for n, (texts, town, day, hour) in enumerate(happenings)
    ]
    unbroken, checkpoint = list(steps(*parts)), Checkpoint()
    joined = pl.concat(step.posts for step in unbroken)
    assert joined["id"].is_unique().all()
    for step, again in zip(unbroken, steps(*parts, checkpoint=checkpoint), strict=True):
        assert again.events == step.events and again.posts.equals(step.posts) and again.frames == step.frames
        owners = dict(step.posts.select("id", "story_id").iter_rows())
        assert all(owners[id] == event.story_id for event in step.events for id in event.post_ids)
        checkpoint.tracker = msgspec.json.decode(msgspec.json.encode(checkpoint), type=Checkpoint).tracker


@pytest.mark.parametrize(
    ("texts", "large", "small", "is_part"),
    [
        (QUAKE, {"town": "Arequipa", "dead": 12}, {"town": "Peru", "dead": 15}, True),
        (QUAKE, {"town": "Arequipa", "dead": 12}, {"town": "Trujillo, Peru", "dead": 15}, False),
        (QUAKE, {"town": "Arequipa", "dead": 12}, {"town": "Chile", "dead": 12}, False),
        (SHOOTING, {"town": "Lahore", "dead": 12}, {"town": "Pakistan", "dead": 12}, False),
    ],
    ids=["its country", "another region", "another country", "man-made"],
)
def test_a_large_disaster_takes_in_its_parts_whatever_the_network_says(
    monkeypatch, texts, large, small, is_part
):
    monkeypatch.setattr(judge.Judge, "same", lambda self, question: np.zeros(len(question.ones)))
    words = iter(chatter(1, 400)["text"])
    first = [posts(f"a{n}", texts, 3, 9 + n, **large) for n in range(4)]
    second = [posts("b", texts, 4, **small), posts("c", RESIGNATION, 5, name="Varga")]
    first = [
        part.with_columns(pl.col("text") + pl.Series([f", {next(words)}" for _ in part["id"]]))
        for part in first
    ]
    found = newsburst.detect(stream(*first, *second))
    assert (len({event.story_id for event in found if event.frame}) == 1) == is_part
