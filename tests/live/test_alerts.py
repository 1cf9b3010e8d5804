"""When a story is announced, and what earns it an update."""

from datetime import timedelta

import polars as pl
import pytest

import newsburst
from tests.live.made import BREAKS, HOUR, MINUTE, story, stream
from tests.pipeline.desk import DESK, START


def watched(*parts):
    monitor = newsburst.Monitor()
    return monitor.add(pl.concat(parts, how="diagonal")) + monitor.flush()


def lines(key, at, *texts):
    rows = ((f"{key}{n}", at + n * MINUTE, f"{key}-outlet{n}", text) for n, text in enumerate(texts))
    return pl.DataFrame(list(rows), ["id", "time", "author", "text"], orient="row")


FILLER = lines(
    "filler",
    START,
    "Parliament passes the farm subsidy bill after a late sitting",
    "Carmaker recalls 40,000 vans over faulty brakes",
    "Museum returns looted bronzes to Benin",
    "Court jails former mayor for taking bribes",
    "Rail unions call off the Easter strike",
    "Striker signs a four-year contract with Porto",
    "Regulator fines telecom firm for overcharging",
    "Scientists find a new frog species in Ecuador",
    "Airline opens a direct route from Dublin to Denver",
    "Publisher names a new chief executive",
)


def test_a_few_outlets_need_no_warming_up_and_one_source_is_never_announced():
    first, *others = watched(FILLER, DESK)
    assert (first.kind, first.event.frame.type) == ("new", "EARTHQUAKE") and first.at < START + 10 * HOUR
    assert "new" not in [alert.kind for alert in others if alert.event.frame]


def test_a_toll_that_moves_in_two_headlines_is_sent_under_the_sentence_that_gives_it():
    [update] = [alert.event for alert in watched(FILLER, DESK) if alert.kind == "update"]
    assert update.frame.casualties.dead == 40 and "40" in update.headline
    assert update.headline_post_id in [post.id for post in update.evidence]


def test_a_toll_that_moves_without_a_burst_is_sent():
    later = lines(
        "toll",
        BREAKS + 70 * MINUTE,
        "Arequipa earthquake death toll rises to 31, Peru police say",
        "Officials now count 31 dead in the Arequipa earthquake",
    )
    alerts = watched(stream(story(), later, hours=4))
    assert [(alert.kind, alert.event.frame.casualties.dead) for alert in alerts] == [
        ("new", 12),
        ("update", 31),
    ]
    assert "31" in alerts[-1].event.headline


@pytest.mark.parametrize(("toll", "is_sent"), [(104, False), (130, True)])
def test_a_slight_rise_waits(toll, is_sent):
    alerts = watched(stream(story(toll=100), story("later", at=BREAKS + 20 * MINUTE, toll=toll)))
    assert [alert.event.frame.casualties.dead for alert in alerts] == [100, toll][: 1 + is_sent]


@pytest.mark.parametrize(("n_denials", "is_sent"), [(1, False), (3, True)])
def test_a_denial_by_two_sources_is_an_update(n_denials, is_sent):
    denials = lines(
        "denial",
        BREAKS + 10 * MINUTE,
        "Police deny reports of an earthquake in Arequipa",
        "There was no earthquake in Arequipa, officials say, calling the reports false",
        "Peru's government says the Arequipa earthquake is a hoax",
    )
    _, *updates = watched(stream(story(posts=12), denials[:n_denials]))
    assert [(one.kind, one.event.frame.disputed) for one in updates] == [("update", True)] * is_sent
    assert all(one.event.headline_post_id.startswith("denial") for one in updates)


def test_a_major_development_is_an_update_and_more_of_the_same_is_none():
    inquiry = [
        ["Prosecutors arrest builder", "Prosecutors detain builder", "Police arrest builder"],
        ["Mendoza over Arequipa earthquake", "Mendoza after Arequipa earthquake"],
        ["charged with fraud", "accused of fraud over cement"],
    ]
    at = BREAKS + timedelta(minutes=100)
    same, other = (
        watched(stream(story(), later, hours=4.5))
        for later in (story("more", at=at), story("arrest", inquiry, at))
    )
    assert [alert.kind for alert in same] == ["new"]
    assert [alert.kind for alert in other] == ["new", "update"] and "Mendoza" in other[-1].event.headline
