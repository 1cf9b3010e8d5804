"""A look works on what has changed, and comes to the same stories."""

import polars as pl

import newsburst
from newsburst.stories.tracking import developments, nearby, tracker
from tests.live.made import HOUR, MINUTE
from tests.live.test_alerts import FILLER, lines, watched
from tests.pipeline.desk import DESK, START
from tests.stories.happenings import FLOOD, QUAKE, QUAKE_LATER, RESIGNATION, SHOOTING


def reported(key, hours, texts, **values):
    return lines(key, START + hours * HOUR, *texts.format(**values).splitlines())


def test_a_story_without_new_posts_is_not_described_again(monkeypatch):
    described, describe = [], developments.describe

    def noted(*arguments):
        events = describe(*arguments)
        described.extend(event for event in events.values() if event.kept)
        return events

    monkeypatch.setattr(developments, "describe", noted)
    monitor = newsburst.Monitor()
    monitor.add(pl.concat([FILLER[:3], reported("quake", 1, QUAKE, town="Arequipa", dead=12)]))
    monitor.flush()
    assert described
    described.clear()
    for number, text in enumerate(FILLER["text"][3:]):
        monitor.add(lines(f"other{number}", START + HOUR + (10 + number) * MINUTE, text))
        monitor.flush()
    assert described == []
    monitor.add(lines("more", START + HOUR + 20 * MINUTE, "Arequipa earthquake death toll rises to 31"))
    monitor.flush()
    assert ["more0" in event.post_ids for event in described] == [True]


def test_a_toll_that_had_to_wait_is_sent_though_its_story_gains_no_post():
    fewer = QUAKE_LATER.format(town="Arequipa", dead=104).splitlines()
    alerts = watched(
        FILLER[:5],
        reported("quake", 1, QUAKE, town="Arequipa", dead=100),
        lines("later", START + 2 * HOUR, *fewer),
        FILLER[5:6].with_columns(time=START + 3 * HOUR),
        FILLER[6:].with_columns(pl.col("time") + 9 * HOUR),
    )
    tolls = [(alert.event.frame.casualties.dead, alert.at > START + 7 * HOUR) for alert in alerts]
    assert tolls == [(100, False), (104, True)]


def test_the_stories_near_a_look_give_the_alerts_that_all_would(monkeypatch):
    posts = [
        FILLER,
        DESK,
        reported("flood", 30, FLOOD, town="Chennai", dead=9),
        reported("quit", 31, RESIGNATION, name="Marta Velden"),
        reported("quake", 32, QUAKE, town="Arequipa", dead=12),
        reported("shots", 60, SHOOTING, town="Tirana", dead=3),
        reported("later", 62, QUAKE_LATER, town="Arequipa", dead=31),
    ]
    among_all, left_out = watched(*posts), []

    def noted(*arguments):
        is_nearby = nearby.are_nearby(*arguments)
        left_out.append(not is_nearby.all())
        return is_nearby

    monkeypatch.setattr(tracker, "FEWEST_TO_CHOOSE_FROM", 1)
    monkeypatch.setattr("newsburst.stories.measuring.belonging.BY_MEANING", 1)
    monkeypatch.setattr(tracker, "are_nearby", noted)
    assert watched(*posts) == among_all and len(among_all) > 3 and any(left_out)
