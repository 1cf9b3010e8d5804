"""What needs no burst, and what still does."""

from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import newsburst
from newsburst.detection.reports.groups import LEAST_ALIKE, linked
from tests.pipeline.desk import DESK, START
from tests.stories.happenings import FLOOD, QUAKE, RESIGNATION, chatter, ids, posts, stories_of


def by_first_post(headlines):
    return {story.post_ids[0]: story for story in newsburst.detect(headlines).stories}


def with_headlines(*rows):
    more = [(id, START + timedelta(hours=hour), outlet, text, None) for id, hour, outlet, text in rows]
    return pl.concat([DESK, pl.DataFrame(more, DESK.schema, orient="row")])


def test_two_outlets_make_a_story_and_one_does_not():
    stories = by_first_post(DESK)
    assert {first: list(story.post_ids) for first, story in stories.items()} == {
        "quake1": [f"quake{n}" for n in range(1, 7)],
        "bank1": ["bank1", "bank2"],
        "tram1": ["tram1", "tram2"],
        "slide": ["slide"],
    }


def test_one_report_of_deaths_is_a_story_marked_as_unconfirmed():
    stories = by_first_post(DESK)
    assert [first for first, story in stories.items() if story.single_source] == ["slide"]
    assert (stories["slide"].frame.place.country, stories["slide"].frame.casualties.dead) == ("NP", 3)


@pytest.mark.parametrize(("days", "is_story"), [(2, True), (6, False)])
def test_a_lone_report_waits_a_few_days_for_another(days, is_story):
    second = "chess2", 45 + 24 * days, "wire", "Lisbon schoolgirl takes the national chess title"
    assert ("chess" in by_first_post(with_headlines(second))) == is_story


def test_an_outlet_does_not_bear_itself_out():
    second = "chess2", 70, "courier", "Lisbon schoolgirl takes the national chess title"
    assert "chess" not in by_first_post(with_headlines(second))


def test_two_languages_make_one_story():
    spanish = "es", 10, "diario", "Un fuerte terremoto sacude Arequipa, en Perú, y deja 12 muertos"
    story = by_first_post(with_headlines(spanish))["quake1"]
    assert "es" in story.post_ids


def test_like_disasters_in_two_countries_stay_apart():
    other = "other", 8, "wire", "Strong earthquake shakes Antalya in Turkey, killing 30"
    stories = by_first_post(with_headlines(other))
    assert (stories["other"].post_ids, stories["other"].frame.casualties.dead) == (["other"], 30)


def test_amid_chatter_two_reports_are_no_story():
    resignation = posts("minister", RESIGNATION, 3, name="Varga")
    assert not stories_of(resignation[:2])
    assert [set(story.post_ids) for story in stories_of(resignation)] == [ids(resignation)]


def test_chatter_alone_gives_nothing():
    assert not newsburst.detect(chatter(5, 30)) and not newsburst.detect(chatter(5, 400))


def test_a_toll_outranks_as_many_sources():
    parts = (
        posts("minister", RESIGNATION, 3, name="Varga"),
        posts("quake", QUAKE, 3, town="Arequipa", dead=90),
    )
    assert [story.post_ids[0][:5] for story in newsburst.detect(pl.concat(parts)).stories] == [
        "quake",
        "minis",
    ]


def test_a_collection_about_one_thing_is_one_story_whose_developments_are_what_changed():
    arrest = """Police arrest the dam's chief engineer over the Chennai floods
Chennai floods: chief engineer of the dam is arrested
Dam engineer held by police for the Chennai floods
Chief engineer arrested as police probe dam gates in Chennai floods
Chennai floods inquiry leads police to arrest dam engineer"""
    days = [
        posts(f"flood{n}", FLOOD.replace("\n", f" {n}\n"), day, 6 + n, town="Chennai", dead=20)
        for day in range(5)
        for n in range(3)
    ]
    [story] = newsburst.detect(pl.concat([*days, posts("arrest", arrest, 4, 15)])).stories
    late = [event for event in story.developments if event.window_start.day >= days[-4]["time"][0].day]
    assert ["engineer" in event.headline for event in late] == [True]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.dictionaries(st.tuples(st.integers(0, 7), st.integers(8, 15)), st.floats(0, 1, width=32)))
def test_a_report_is_grouped_only_with_one_that_it_is_like(chances):
    pairs = np.array(list(chances), np.int32).reshape(-1, 2)
    groups = linked(pairs, np.float32(list(chances.values())), 16)
    alike = [pair for pair, chance in chances.items() if np.float32(chance) >= LEAST_ALIKE]
    for report, group in enumerate(groups):
        partners = [sum(pair) - report for pair in alike if report in pair]
        assert (groups == group).sum() == 1 or group in groups[partners]
