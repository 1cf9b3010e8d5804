"""`watch` on feeds, from the list to the alert."""

import json
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

import pytest

from newsburst.live import watch
from newsburst.sources.live.feed import Feed
from newsburst.store.database import Store
from newsburst.store.health import read_health
from tests.live.following import watching
from tests.live.made import HOUR, MINUTE, chatter, said, shifted, story
from tests.live.services import rss, web
from tests.servers import wait_until

CASES = Path(__file__).parent / "cases"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(Feed, "head_start", 0.1)
    for name in ("HEALTH_SECONDS", "COMMIT_SECONDS", "IDLE_SECONDS"):
        monkeypatch.setattr(watch, name, 0.05)


def test_a_saved_aggregator_alerts(newsburst, db):
    result = newsburst("watch", CASES / "aggregator.xml", CASES / "beside-aggregator.parquet", "--db", db)
    new = [alert["event"] for alert in map(json.loads, result.out.splitlines()) if alert["kind"] == "new"]
    assert [event["frame"]["type"] for event in new] == ["EARTHQUAKE"]
    with Store(db) as store:
        query = "SELECT count(DISTINCT author) FROM story_posts WHERE story_id = ?"
        assert store.sql.execute(query, [new[0]["story_id"]]).fetchone() == (8,)


def test_a_polled_aggregator_alerts_and_a_revision_replaces_its_item(db):
    def items(posts, end):
        return [
            {"guid": id, "title": f"{text} - {author}", "source": author, "pubDate": time}
            for id, time, author, text in shifted(posts, end).rows()
        ]

    def stored(id):
        with Store(db) as store:
            query = "SELECT text FROM story_posts WHERE id LIKE ?"
            return [text for (text,) in store.sql.execute(query, [f"%#{id}"])]

    now, revised = datetime.now(UTC), "Earthquake hits Arequipa in Peru, at least 12 dead and roads cut"
    shown = items(chatter().select("id", "time", "author", "text").gather_every(8), now - 5 * MINUTE)
    with (
        web(lambda _: (200, {}, rss(*shown, title="Top stories"))) as server,
        watching(server.url, db=db, window="30m", poll="1s") as (running, alerts),
    ):
        wait_until(lambda: running.engine.now)
        shown = items(story(posts=10), now)
        wait_until(lambda: alerts and stored("quake-0"))
        shown = [shown[0] | {"title": revised}, *shown[1:]]
        wait_until(lambda: stored("quake-0") == [revised])
    assert said(alerts) == [("new", "EARTHQUAKE")] and "witness" not in alerts[0].event.headline


def test_old_items_become_stories_at_once_but_raise_no_alert(db):
    def n_stories():
        with Store(db) as store:
            return store.sql.execute("SELECT count(*) FROM tellings WHERE body LIKE '%Arequipa%'").fetchone()[
                0
            ]

    posts = shifted(story(posts=10), datetime.now(UTC) - 3 * HOUR)
    items = [
        {"guid": id, "title": text, "source": by, "pubDate": time} for id, time, by, text in posts.rows()
    ]
    with (
        web(lambda _: (200, {}, rss(*items, title="Top stories"))) as server,
        watching(server.url, db=db) as (running, alerts),
    ):
        wait_until(n_stories)
    assert alerts == [] and [one.has_broken for one in running.engine.state.announcer.stories.values()] == [
        True
    ]


def test_no_feed_of_a_list_holds_up_another_and_each_shows_its_health(db, tmp_path):
    mended, now = Event(), datetime.now(UTC)

    def answer(request):
        if request.path == "/hangs":
            mended.wait()
        if request.path == "/fails" and not mended.is_set():
            return 403, {}, ""
        return 200, {}, rss((request.path, now - (900 if request.path == "/frozen" else 0) * HOUR))

    def health():
        with Store(db) as store:
            return {one.name.partition("/")[2]: (one.status, one.n_posts) for one in read_health(store)}

    with web(answer) as server:
        paths = ["hangs", "fails", "frozen", "works"]
        outlines = "".join(f'<outline xmlUrl="{server.url}/{path}"/>' for path in paths)
        (tmp_path / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
        with watching(tmp_path / "feeds.opml", db=db) as (running, _):
            try:
                wait_until(
                    lambda: health().get("works", ()) and health()["works"][1] == health()["frozen"][1] == 1
                )
                assert health()["hangs"] == ("connecting", 0)
                wait_until(
                    lambda: health()["fails"] == ("stalled", 0) and health()["frozen"] == ("stalled", 1)
                )
            finally:
                mended.set()
            wait_until(lambda: health()["hangs"][1] == health()["fails"][1] == 1)
    assert running.engine.plan.settings.window == 6 * HOUR
