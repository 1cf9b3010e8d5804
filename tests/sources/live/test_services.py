"""The clients against real servers on loopback, each in its own thread as in `watch`."""

import json
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.sources.live import bluesky
from newsburst.sources.live.choice import choose_sources
from newsburst.sources.live.frames import decode
from newsburst.sources.live.source import Deleted, seconds_until
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Tally
from tests.live.following import following
from tests.live.services import POSTS, event, frame, jetstream, web
from tests.servers import silent_port

HOUR = timedelta(hours=1)
NOW = datetime.now(UTC) - HOUR / 2


def post(n):
    return {"id": f"r{n}", "author": f"a{n}", "text": f"post {n}", "time": NOW + timedelta(seconds=10 * n)}


def microseconds(moment):
    return round(moment.timestamp() * 1e6)


@pytest.mark.parametrize(
    ("version", "path", "filter"), [(1, "", "wantedCollections"), (2, bluesky.V2_PATH, "collections")]
)
def test_jetstream_resumes_after_drops_limits_and_errors(version, path, filter, caplog):
    frames = [frame(post(n), version) for n in range(4)]
    junk = ["{", "[]", b"\x00\xff", '{"commit": 7}', '{"a":' * 100_000]
    slow = json.dumps({"$type": "error", "error": "ConsumerTooSlow"})
    script = [
        [frames[0], *junk, frames[1]],
        (429, {"Retry-After": "1"}, ""),
        (503, {}, ""),
        [frames[2], slow],
        frames[3:],
    ]
    with jetstream(*script) as server, following(server.url + path) as source:
        source.until(lambda: len(source.texts) == 4)
    assert source.texts == [f"post {n}" for n in range(4)]
    assert source.source.tally.skipped == {"with a malformed frame": 5}
    assert {(one.path, *one.query) for one in server.requests} == {(path or "/subscribe", filter, "cursor")}
    first, *cursors = (int(request.query["cursor"]) for request in server.requests)
    assert first < microseconds(NOW) and cursors == sorted(cursors)
    assert microseconds(NOW) - 6e6 < cursors[0] < microseconds(post(1)["time"]) < cursors[-1]
    assert all(
        words in caplog.text for words in ["HTTP 429). Trying again in 1 s", "ConsumerTooSlow", "is back"]
    )


def test_jetstream_says_what_a_stale_cursor_lost(caplog):
    stale = str(microseconds(NOW - 50 * HOUR))
    outdated = json.dumps({"$type": "message", "payload": {"$type": "x#info", "name": "OutdatedCursor"}})
    with jetstream([outdated, frame(post(0), 2)]) as server, following(server.url, stale) as source:
        source.until(lambda: source.texts)
    assert "could not replay 3000 minutes" in caplog.text
    with (
        jetstream((400, {}, '{"error":"CursorTooOld"}'), [frame(post(0))]) as server,
        following(server.url, stale) as source,
    ):
        source.until(lambda: source.texts)
    assert ["cursor" in request.query for request in server.requests] == [True, False]


def test_jetstream_moves_to_the_next_server_and_leaves_a_silent_one(caplog):
    with silent_port() as port, jetstream([], [frame(post(0))]) as server, jetstream([]) as silent:
        client = bluesky.Bluesky(
            "bluesky", [f"ws://127.0.0.1:{port}", silent.url, server.url, server.url], HOUR
        )
        client.patience = 0.3
        with following(client) as source:
            source.until(lambda: source.texts)
    assert "cannot connect" in caplog.text and "has stalled: nothing came for 0.3 s" in caplog.text


@pytest.mark.parametrize("version", [1, 2])
def test_frames_that_delete(version):
    def account(name, **fields):
        return event("account", name, NOW, {"did": name, **fields}, version)

    raws = [
        frame(post(0), version, "delete"),
        frame(post(1), version, "update"),
        frame(post(2), version, claimed=NOW - 3 * HOUR),
        frame(post(3), version, claimed=NOW + 3 * HOUR),
        account("gone", active=False, status="takendown"),
        account("slow", active=False, status="throttled"),
        account("back", active=True),
        event("sync", "reset", NOW, {"rev": "r"}, version),
        event("identity", "renamed", NOW, {}, version),
    ]
    posts, deleted, *_ = decode([raw.encode() for raw in raws], tally := Tally())
    assert not len(posts) and tally.skipped == {"backdated": 1, "future-dated": 1}
    assert deleted == Deleted(
        {f"at://did:plc:a{n}/{POSTS}/r{n}" for n in (0, 1)}, {"did:plc:gone", "did:plc:reset"}
    )


@given(st.sampled_from([1, 2]), st.data())
def test_a_damaged_frame_costs_only_itself(version, data):
    def damaged(value):
        if isinstance(value, dict) and value and data.draw(st.integers(0, 3)):
            key = data.draw(st.sampled_from(sorted(value)))
            return value | {key: damaged(value[key])}
        return data.draw(st.none() | st.integers() | st.text() | st.sampled_from([[], {}, 1e300, 10**400]))

    raws = [json.dumps(damaged(json.loads(frame(post(0), version)))), frame(post(1), version)]
    assert decode([raw.encode() for raw in raws], Tally()).posts["text"][-1] == "post 1"


def status(n):
    account = {"acct": f"a{n}@far.example"}
    return {"id": str(n), "created_at": NOW.isoformat(), "content": f"<p>post {n}</p>", "account": account}


def timeline(request, newest):
    first = int(request.query.get("min_id", newest - 40)) + 1
    page = [status(n) for n in range(first, min(first + 40, newest + 1))][::-1]
    link = {"Link": f'<http://127.0.0.1/?min_id={page[0]["id"]}>; rel="prev"'} if page else {}
    return 200, link, json.dumps(page)


def test_mastodon_is_polled_without_gaps():
    troubles = {3: (429, {"X-RateLimit-Reset": NOW.isoformat()}, ""), 6: None, 9: (200, {}, "[{")}

    def answer(request):
        usual = (404, {}, "") if "instance" in request.path else timeline(request, 200)
        return troubles.get(len(server.requests), usual)

    with web(answer) as server, following(f"mastodon:{server.url}/tags/quake", "5") as source:
        source.until(lambda: len(source.texts) >= 195 and len(server.requests) > 14)
    assert source.texts == [f"post {n}" for n in range(6, 201)]
    assert server.requests[1].path == "/api/v1/timelines/tag/quake"
    assert not any(request.headers["Authorization"] for request in server.requests)


@pytest.mark.parametrize(("asked", "texts"), [(False, ["post 1"]), (True, ["post 1", "post 2"])])
def test_a_followers_only_status_is_followed_only_on_request(asked, texts):
    page = json.dumps([status(2) | {"visibility": "private"}, status(1)])
    with web(lambda request: (200, {}, page)) as server:
        [source] = choose_sources([f"mastodon:{server.url}"], ReadOptions(include_private=asked), HOUR, HOUR)
        with closing(source.connect(None, Event())) as arrivals:
            assert next(arrivals).posts["text"].to_list() == texts
    assert source.tally.skipped["private"] == 2 - len(texts)


def test_a_closed_mastodon_timeline_asks_for_a_token():
    closed = {
        "configuration": {
            "timelines_access": {"live_feeds": {"local": "disabled", "remote": "authenticated"}}
        }
    }
    with (
        web(lambda request: (200, {}, json.dumps(closed if "instance" in request.path else []))) as server,
        following(f"mastodon:{server.url}") as source,
    ):
        source.until(lambda: source.refusal)
    assert "MASTODON_TOKEN" in str(source.refusal)


def test_mastodon_is_streamed_with_a_token_and_catches_up_after_a_drop(monkeypatch, caplog):
    monkeypatch.setenv("MASTODON_TOKEN", "s3cret")
    update = f"event: update\ndata: {json.dumps(status(3))}\n\n"
    pieces = [
        ":thump\n\n",
        update[:30],
        update[30:],
        "event: update\ndata: {broken\n\n",
        "event: delete\r\ndata: 1\r\n\r\n",
    ]
    pieces.append(f"event: status.update\ndata: {json.dumps(status(2))}\n\n")

    def answer(request):
        if "instance" in request.path:
            return (
                200,
                {},
                json.dumps({"configuration": {"urls": {"streaming": streaming.url.replace("http", "ws")}}}),
            )
        return timeline(request, 2 if len(streaming.requests) == 1 else 5)

    with (
        web(lambda _: (200, {}, pieces if len(streaming.requests) == 1 else [])) as streaming,
        web(answer) as server,
        following(f"mastodon:{server.url}", "0") as source,
    ):
        source.until(lambda: len(source.texts) >= 5)
    assert source.texts == [f"post {n}" for n in range(1, 6)]
    assert source.deleted.ids == set(source.arrivals[0].posts["id"])
    assert streaming.requests[0].path == "/api/v1/streaming/public"
    assert streaming.requests[0].headers["Authorization"] == "Bearer s3cret" and "s3cret" not in caplog.text


def test_a_token_goes_only_to_its_own_server(monkeypatch):
    monkeypatch.setenv("MASTODON_TOKEN", "anyone's")
    monkeypatch.setenv("MASTODON_TOKEN_ONE_EXAMPLE", "own")
    sources = choose_sources(["mastodon:one.example", "mastodon:two.example"], ReadOptions(), HOUR, HOUR)
    assert [source._token for source in sources] == ["own", None]


def test_a_source_without_posts_is_said_to_have_stalled(caplog):
    with web(lambda _: (200, {}, "[]")) as server, following(f"mastodon:{server.url}") as source:
        source.source.patience = 0.1
        source.until(lambda: source.health(None).status == "stalled")
    assert caplog.text.count("has stalled: no post for") == 1


def test_waits_are_read_in_every_form():
    soon = datetime.fromtimestamp(time.time() + 100, UTC)
    headers = ["100", soon.isoformat(), f"{soon:%a, %d %b %Y %H:%M:%S} GMT", "9" * 30, "-5", "soon", None]
    assert list(map(seconds_until, headers)) == pytest.approx([100, 100, 100, 3600, 0, 0, 0], abs=30)
