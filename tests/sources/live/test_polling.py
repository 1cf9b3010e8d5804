"""Feeds, against a server on loopback."""

import json
import time
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from newsburst.sources.live import http
from tests.live.following import following
from tests.live.made import HOUR
from tests.live.services import rss, web

NOW = datetime.now(UTC) - HOUR / 2
DAY = timedelta(days=1)
FROZEN = Path(__file__).parents[2] / "live" / "cases" / "frozen-feed.xml"


def polled(*answers, cursor=None):
    """The source, once it has had each answer: a body, or a status, headers and a body."""
    script = iter([(200, {}, one) if isinstance(one, str) else one for one in answers])
    with (
        web(lambda _: next(script, (304, {}, ""))) as server,
        following(server.url.replace("//", "//ana:s3cret@") + "/news/rss?key=s3cret", cursor) as source,
    ):
        source.until(lambda: len(source.arrivals) > len(answers))
        source.report = source.health(None)
    return source


def test_a_feed_gives_each_item_once_through_outages_and_a_move():
    old, late, ancient = ("old", NOW - HOUR), ("late", NOW), ("ancient", NOW - 900 * HOUR)
    answers = [
        (301, {"Location": "/moved"}, ""),
        (200, {"ETag": '"1"', "Last-Modified": "then"}, rss(old)),
        (304, {}, ""),
        None,
        (429, {"Retry-After": "0"}, ""),
        (404, {}, ""),
        (200, {}, "<html>Back soon</html>"),
        (200, {}, rss(late, ancient, old)),
        (410, {}, ""),
    ]
    with web(lambda _: answers.pop(0)) as server, following(f"{server.url}/rss") as source:
        source.until(lambda: source.is_done)
    assert source.texts == ["old", "ancient", "late"] and "410" in source.health(None).detail
    times = source.posts["time"]
    assert times[:2].to_list() == [old[1], ancient[1]] and times[2] > NOW + HOUR / 4
    assert {request.path for request in server.requests[1:]} == {"/moved"}
    asked = server.requests[7].headers
    assert (asked["If-None-Match"], asked["If-Modified-Since"]) == ('"1"', "then")
    assert polled(rss(("fresh", NOW), late, old), cursor=source.cursors[-1]).texts == ["fresh"]


def test_a_web_page_is_no_feed_but_is_asked_again():
    with web(lambda _: (200, {}, page)) as server:
        page = "<html>Hello</html>"
        with following(server.url) as source:
            source.until(lambda: source.refusal)
            assert "no RSS, Atom or JSON feed" in source.health(None).detail
            page = rss(("mended", NOW))
            source.until(lambda: source.texts)
            assert not source.refusal and source.health(None).status == "live"


def test_a_feed_that_hangs_or_drips_is_left_and_asked_again(monkeypatch, caplog):
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.1)
    answers = [
        lambda: time.sleep(0.5),
        lambda: (200, {}, (time.sleep(0.005) or " " for _ in count())),
    ]
    with (
        web(lambda _: answers.pop(0)() if answers else (200, {}, rss(("at last", NOW)))) as server,
        following(server.url) as source,
    ):
        source.until(lambda: source.texts)
    assert all(words in caplog.text for words in ["did not answer in time", "sends too slowly", "is back"])


@pytest.mark.parametrize(
    ("title", "encoding", "header", "declared"),
    [
        ("Землетрясение", "cp1251", "windows-1251", "utf-8"),
        ("Землетрясение", "koi8-r", None, "koi8-r"),
        ("Землетрясение", "utf-8-sig", "iso-8859-1", "koi8-r"),
        ("Землетрясение", "utf-16", None, "utf-16"),
        ("Землетрясение", "utf-8", "nonsense", None),
        ("朱镕基", "gbk", "gb2312", None),
        ("朱镕基", "gbk", None, "GB2312"),
        ("“Café”", "cp1252", "iso-8859-1", None),
    ],
)
def test_the_charset(title, encoding, header, declared):
    declaration = f'<?xml version="1.0" encoding="{declared}"?>' if declared else ""
    headers = {"Content-Type": f"text/xml; charset={header}" if header else "text/xml"}
    assert polled((200, headers, (declaration + rss((title, NOW))).encode(encoding))).texts == [title]


def test_links_are_relative_to_the_feed_without_its_secrets():
    source = polled(
        rss({"title": "one", "link": "../1"}, {"title": "two", "link": "#2"}),
        json.dumps({"items": [{"id": 3, "title": "three", "url": "3"}]}),
    )
    server = "http://" + source.source.name.partition("/")[0]
    assert sorted(source.posts["link"]) == [f"{server}/1", f"{server}/news/3", f"{server}/news/rss#2"]


def test_items_without_a_readable_date_count_from_when_they_are_seen(caplog):
    feed = rss({"title": "none"}, ("unreadable", "a while ago"), ("dated", NOW), {"guid": "wordless"})
    source = polled(feed, feed)
    assert sorted(source.posts.filter(source.posts["time"] > NOW)["text"]) == ["none", "unreadable"]
    assert "has 2 items without a readable date" in caplog.text
    assert source.source.tally.skipped == {"without text": 1}


def test_a_revised_item_is_an_edit_and_a_changed_counter_is_not():
    item = {"guid": "7", "title": "Ferry sinks", "description": "1 view", "pubDate": NOW}
    versions = [
        item,
        item | {"description": "2 views"},
        item | {"updated": NOW + HOUR / 60},
        item | {"description": "9 dead", "updated": NOW + HOUR / 6},
        item | {"title": "Ferry sinks, 12 dead", "description": ""},
    ]
    source = polled(*map(rss, versions))
    [id] = source.posts["id"]
    assert source.edits == [(id, "Ferry sinks\n9 dead"), (id, "Ferry sinks, 12 dead")]
    assert id == f"{source.source.name}#7"


def test_items_that_share_their_only_link_are_no_revisions():
    one, two = ({"title": title, "link": "https://a.example/"} for title in ("one", "two"))
    assert polled(rss(one), rss(two, one)).texts == ["one", "two"]


def test_a_feed_that_has_stopped_changing_has_stalled_until_it_changes(caplog):
    frozen = FROZEN.read_text().replace("2026", "2020")
    source = polled(frozen, frozen)
    health = source.report
    assert (health.status, health.detail) == ("stalled", "no new item since 04 Oct 2020 12:17 UTC")
    assert caplog.text.count("has stalled: no new item") == 1
    assert polled(cursor=source.cursors[-1]).report.status == "stalled"
    assert polled(frozen, rss(("news", NOW))).report.status == "live"


def test_a_weekly_feed_has_not_stalled_after_ten_days():
    assert polled(rss(*((days, NOW - days * DAY) for days in (10, 17, 24)))).report.status == "live"
