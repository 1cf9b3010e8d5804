"""The clients against real servers on loopback, each in its own thread as in `watch`."""

import json
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.sources.live import bluesky
from newsburst.sources.live.choice import choose_sources
from newsburst.sources.live.jetstream_frames import decode, frames_in
from newsburst.sources.live.profiles import PUBLIC_API
from newsburst.sources.live.source import Deleted, seconds_until
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Tally
from tests.live.following import following
from tests.live.services import POSTS, PROFILES, event, frame, jetstream, profile, web
from tests.servers import silent_port

HOUR = timedelta(hours=1)
NOW = datetime.now(UTC) - HOUR / 2


def post(n):
    return {"id": f"r{n}", "author": f"a{n}", "text": f"post {n}", "time": NOW + timedelta(seconds=10 * n)}


def decoded(raws, tally):
    return decode(frames_in([raw.encode() for raw in raws], tally), tally).arrival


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
    reached = [post(n)["time"] for n in (1, 1, 1, 2)]
    assert first < microseconds(NOW) and server.requests[0].lists[filter] == [PROFILES, POSTS]
    if version == 2:
        assert cursors == [round(moment.timestamp()) for moment in reached]
    else:  # The time is the median of the last few.
        assert microseconds(NOW) - 6e6 < cursors[0] < microseconds(reached[0]) < cursors[-1]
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


def test_a_sequence_number_goes_only_to_its_server_and_the_cursor_never_moves_back(caplog):
    def early(n):
        return frame(post(n - 300), 2)

    with (
        jetstream([frame(post(9), 2)], (400, {}, "CursorTooOld")) as first,
        jetstream([early(0), early(1)], []) as second,
        jetstream([early(0), early(1), frame(post(8.9), 2), frame(post(10), 2)]) as third,
    ):
        servers = [one.url + bluesky.V2_PATH for one in (first, second, third)]
        with following(bluesky.Bluesky("bluesky", servers, HOUR)) as source:
            source.until(lambda: "post 10" in source.texts)
    reached = post(9)["time"]
    assert int(first.requests[1].query["cursor"]) == round(reached.timestamp())
    assert {int(one.requests[0].query["cursor"]) for one in (second, third)} == {microseconds(reached) - 5e6}
    assert source.texts == ["post 9", "post 8.9", "post 10"] and "could not replay" not in caplog.text
    assert min(int(cursor.split()[0]) for cursor in source.cursors) == microseconds(reached)


def test_a_sequence_number_that_is_too_old_gives_way_to_the_time():
    script = [frame(post(0), 2)], (400, {}, "CursorTooOld"), [frame(post(1), 2)]
    with jetstream(*script) as server, following(server.url + bluesky.V2_PATH) as source:
        source.until(lambda: len(source.texts) == 2)
    assert int(server.requests[2].query["cursor"]) == microseconds(NOW) - 5e6


def test_a_reader_that_the_detector_held_up_comes_back_without_an_outage(monkeypatch):
    monkeypatch.setattr(bluesky, "BLOCKED_SECONDS", 0.05)
    with jetstream([frame(post(0), 2)], [frame(post(1), 2)]) as server:
        source = bluesky.Bluesky("bluesky", [server.url + bluesky.V2_PATH], HOUR)
        with closing(source.connect(None, Event())) as arrivals:
            texts = (text for arrival in arrivals for text in arrival.posts["text"])
            assert next(texts) == "post 0"
            time.sleep(0.1)
            assert next(texts) == "post 1"


def test_an_opt_out_in_the_stream_holds_until_it_is_lifted():
    def by_one(n):
        return frame(post(n) | {"author": "one"})

    script = [
        [by_one(0)],
        [profile("one", post(1)["time"], "!no-unauthenticated")],
        [by_one(2)],
        [profile("one", post(3)["time"]), by_one(4)],
    ]
    with jetstream(*script) as server, following(server.url) as source:
        source.until(lambda: "post 4" in source.texts)
    assert source.texts == ["post 0", "post 4"] and source.deleted.authors == {"did:plc:one"}


@pytest.mark.parametrize(
    ("typed", "api"),
    [("bluesky", PUBLIC_API), (bluesky.PUBLIC_SERVERS[2], PUBLIC_API), ("ws://127.0.0.1", None)],
)
def test_opt_outs_are_looked_up_by_default_on_blueskys_own_servers(typed, api, caplog):
    [source] = choose_sources([typed], ReadOptions(), HOUR, HOUR)
    assert source._profiles._api == api and ("set BLUESKY_API" in caplog.text) == (not api)


@pytest.mark.parametrize("version", [1, 2])
def test_frames_that_edit(version):
    raws = [
        frame(post(0) | {"text": "mended"}, version, "update", claimed=NOW - 3 * HOUR),
        frame(post(1), version, "delete"),
        frame(post(1) | {"text": "again"}, version),
        frame(post(2), version, "update"),
        frame(post(2), version, "delete"),
    ]
    arrival = decoded(raws, Tally())
    assert arrival.edits.select("text", "time").rows() == [
        ("mended", NOW - 3 * HOUR),
        ("again", post(1)["time"]),
    ]
    assert not len(arrival.posts) and arrival.deleted.ids == {f"at://did:plc:a2/{POSTS}/r2"}


@pytest.mark.parametrize("version", [1, 2])
def test_frames_that_delete(version):
    def account(name, **fields):
        return event("account", name, NOW, {"did": name, **fields}, version)

    raws = [
        frame(post(0), version, "delete"),
        frame(post(1) | {"text": ""}, version, "update"),
        frame(post(2), version, claimed=NOW - 3 * HOUR),
        frame(post(3), version, claimed=NOW + 3 * HOUR),
        account("gone", active=False, status="takendown"),
        account("slow", active=False, status="throttled"),
        account("back", active=True),
        event("sync", "reset", NOW, {"rev": "r"}, version),
        event("identity", "renamed", NOW, {}, version),
    ]
    arrival = decoded(raws, tally := Tally())
    assert not len(arrival.posts) and tally.skipped == {"backdated": 1, "future-dated": 1, "without text": 1}
    assert arrival.deleted == Deleted(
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
    assert decoded(raws, Tally()).posts["text"][-1] == "post 1"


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

    with web(answer) as server, following(f"mastodon:{server.url}/tags/भूकंप", "5") as source:
        source.until(lambda: len(source.texts) >= 195 and len(server.requests) > 14)
    assert source.texts == [f"post {n}" for n in range(6, 201)]
    assert server.requests[1].path == quote("/api/v1/timelines/tag/भूकंप")
    assert not any(request.headers["Authorization"] for request in server.requests)


@pytest.mark.parametrize(("asked", "texts"), [(False, ["post 1"]), (True, ["post 1", "post 2"])])
def test_a_followers_only_status_is_followed_only_on_request(asked, texts):
    page = json.dumps([status(2) | {"visibility": "private"}, status(1)])
    with web(lambda request: (200, {}, page)) as server:
        [source] = choose_sources([f"mastodon:{server.url}"], ReadOptions(include_private=asked), HOUR, HOUR)
        with closing(source.connect(None, Event())) as arrivals:
            assert next(arrivals).posts["text"].to_list() == texts
    assert source.tally.skipped["private"] == 2 - len(texts)


def guarded(local, remote, tells=True):
    """As Mastodon's timeline controller: any closed part that is asked for needs a user."""
    access = {"local": local, "remote": remote}

    def answer(request):
        if "instance" in request.path:
            configuration = {"timelines_access": {"live_feeds": access}} if tells else {}
            return 200, {}, json.dumps({"configuration": configuration})
        asked = [part for part in access if part in request.query] or access
        return timeline(request, 40) if all(access[part] == "public" for part in asked) else (422, {}, "")

    return web(answer)


@pytest.mark.parametrize(
    ("local", "remote", "tells", "token", "words"),
    [
        ("disabled", "authenticated", True, "", "MASTODON_TOKEN"),
        ("authenticated", "authenticated", False, "", "MASTODON_TOKEN"),
        ("disabled", "disabled", True, "s3cret", "switched this timeline off"),
    ],
)
def test_a_closed_mastodon_timeline_says_why(monkeypatch, local, remote, tells, token, words):
    monkeypatch.setenv("MASTODON_TOKEN", token)
    with guarded(local, remote, tells) as server, following(f"mastodon:{server.url}") as source:
        source.until(lambda: source.refusal)
    assert words in str(source.refusal)


def test_the_open_half_of_a_mastodon_timeline_is_read(caplog):
    with guarded("public", "authenticated") as server, following(f"mastodon:{server.url}") as source:
        source.until(lambda: source.texts)
    assert "shows only its local posts" in caplog.text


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
    for kind, sent in [
        ("status.update", status(2) | {"content": "mended"}),
        ("status.update", status(9) | {"visibility": "private"}),
        ("update", status(0)),
    ]:
        pieces.append(f"event: {kind}\ndata: {json.dumps(sent)}\n\n")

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
        source.until(lambda: len(source.texts) >= 6)
    assert source.texts == [f"post {n}" for n in (1, 2, 3, 0, 4, 5)] and source.cursors == sorted(
        source.cursors
    )
    host = server.url.removeprefix("http://")
    assert source.deleted.ids == {f"{host}/1", f"{host}/9"} and source.edits == [(f"{host}/2", "mended")]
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
