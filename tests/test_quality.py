"""Stories, facts and alerts on the example desk, so that a worse model shows without the real data.

The headlines are model-written, and each link names its story. No model may be trained on them.
"""

from pathlib import Path
from statistics import fmean

import polars as pl
import pytest

import newsburst
from newsburst.model.frame import figures_in

DESK = pl.read_csv(Path(__file__).parents[1] / "examples" / "headlines.csv").with_columns(id="link")
TOLD_TWICE = ["cyclone", "fire", "quake", "rates", "strike", "tram", "vans"]


def label(link):
    return link.split("/")[3]


def labelled(name):
    return {link for link in DESK["link"] if label(link) == name}


@pytest.fixture(scope="module")
def stories():
    return list(newsburst.detect(DESK).stories)


@pytest.fixture(scope="module")
def alerts():
    monitor = newsburst.Monitor()
    return monitor.add(DESK) + monitor.flush()


def test_each_happening_is_one_story_with_most_of_its_posts_and_no_others(stories):
    def f1(story):
        own = labelled(label(story.headline_post_id))
        return 2 * len(own.intersection(story.post_ids)) / (len(own) + story.n_posts)

    assert sorted(label(story.headline_post_id) for story in stories) == sorted([*TOLD_TWICE, "slide"])
    assert all(len(set(map(label, story.post_ids))) == 1 for story in stories)
    assert fmean(map(f1, stories)) >= 0.95
    assert label(stories[0].headline_post_id) == "quake" and set(stories[0].langs) == {"en", "es", "de"}


def test_only_disasters_have_facts_and_those_are_the_latest(stories):
    frames = {label(story.headline_post_id): story.frame for story in stories if story.frame}
    assert {name: (one.status, one.place.country, figures_in(one)) for name, one in frames.items()} == {
        "quake": ("reported", "PE", {"dead": 58, "injured": 210}),
        "fire": ("reported", "BD", {"dead": 9, "injured": 30}),
        "slide": ("reported", "NP", {"dead": 3}),
        "cyclone": ("expected", "MZ", {}),
    }
    assert [frames[name].type for name in ("quake", "slide", "cyclone")] == [
        "EARTHQUAKE",
        "LAND_SLIDE",
        "CYCLONE",
    ]


def test_a_happening_alerts_once_by_its_third_report_and_a_lone_report_never(alerts):
    new = [alert.event for alert in alerts if alert.kind == "new"]
    assert sorted(label(event.headline_post_id) for event in new) == TOLD_TWICE
    assert max(event.n_posts for event in new) <= 3


def test_each_new_toll_is_sent(alerts):
    tolls = [alert.event.frame.casualties.dead for alert in alerts if alert.kind == "update"]
    assert list(dict.fromkeys(tolls)) == [12, 40, 58]
