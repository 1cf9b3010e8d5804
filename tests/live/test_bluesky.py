"""`watch` on Jetstream: whose posts are shown, and in which version."""

import json
from datetime import UTC, datetime
from threading import Event

import pytest

from newsburst.live import watch
from newsburst.live.opt_outs import hidden_among
from newsburst.model.errors import NewsburstError
from newsburst.sources.live import bluesky
from newsburst.store.database import Store
from tests.live.following import watching
from tests.live.made import BREAKS, HOUR, MINUTE, chatter, said, shifted, story
from tests.live.services import frame, jetstream, web
from tests.servers import wait_until


def profiles(request, opted_out=(), gone=()):
    found = [
        {"did": did, "labels": [{"val": "!no-unauthenticated"}] * (did in opted_out)}
        for did in request.lists["actors"]
        if did not in gone
    ]
    return (200, {}, json.dumps({"profiles": found})) if len(request.lists["actors"]) <= 25 else (400, {}, "")


def test_an_author_who_opted_out_is_never_shown_and_an_edit_replaces_its_post(db, monkeypatch, caplog):
    monkeypatch.setattr(bluesky, "BATCH_SECONDS", 0.05)
    for name in ("COMMIT_SECONDS", "IDLE_SECONDS"):
        monkeypatch.setattr(watch, name, 0.05)
    before = chatter().filter(chatter()["time"] < BREAKS).gather_every(4)
    posts = shifted(before.vstack(story(posts=16, every=10)), datetime.now(UTC) - MINUTE / 6).to_dicts()
    hidden = [f"did:plc:quake-witness-{n}" for n in (0, 2, 4)]
    mended, troubles, is_stored = (
        "Earthquake hits Arequipa in Peru, 12 dead and roads cut",
        [503, 200],
        Event(),
    )

    def frames(_):
        yield from map(frame, posts)
        is_stored.wait(30)
        yield frame(posts[-15] | {"text": mended}, operation="update")

    def answer(request):
        return (troubles.pop(), {}, "") if troubles else profiles(request, hidden[:2], gone=hidden[2:])

    def stored():
        with Store(db) as store:
            return store.sql.execute(
                "SELECT author, text FROM story_posts WHERE id LIKE '%/quake-1'"
            ).fetchall()

    with jetstream(frames) as server, web(answer) as api:
        monkeypatch.setenv("BLUESKY_API", api.url)
        with watching(server.url, db=db) as (_, alerts):
            wait_until(lambda: alerts and stored())
            is_stored.set()
            wait_until(lambda: stored() == [("did:plc:quake-witness-1", mended)])
    assert said(alerts) == [("new", "EARTHQUAKE")] and "Alerts wait" in caplog.text
    everything = repr(alerts).encode() + db.read_bytes()
    assert [n for n in (0, 2, 3, 4, 5) if posts[n - 16]["text"].encode() not in everything] == [0, 2, 4]


def test_each_author_is_asked_about_once_and_stopping_ends_the_wait():
    authors, stop = {f"did:plc:{n}" for n in range(30)} | {"The Daily Wire"}, Event()
    with web(lambda request: profiles(request, ["did:plc:7"])) as api:
        sources = [bluesky.Bluesky("bluesky", [], HOUR, api.url)]
        assert hidden_among(sources, stop, authors) == {"did:plc:7"}
    assert hidden_among(sources, stop, authors) == {"did:plc:7"} and len(api.requests) == 2
    stop.set()
    with pytest.raises(NewsburstError, match="next run takes up"):
        hidden_among(sources, stop, {"did:plc:new"})
