"""Couriers against hooks on loopback. `json://` stands for the services that Apprise knows."""

import json
import time
from threading import Event

import pytest
from apprise.plugins.custom_json import NotifyJSON

from newsburst.live import source_thread
from newsburst.live.delivery import Courier
from newsburst.live.targets import choose_target
from newsburst.model.event import Alert
from newsburst.store.alerts import record_alert, redirect_owed
from newsburst.store.database import Store
from tests.live.services import web
from tests.servers import wait_until
from tests.store.made import START, event, quake

HEADLINES = ["first", "second", "third"]
either_way = pytest.mark.parametrize("scheme", ["http", "json"])


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(source_thread, "FIRST_WAIT", 0.01)
    monkeypatch.setattr(NotifyJSON, "request_rate_per_sec", 0)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "watch.db") as store:
        yield store


def start(store, url, headlines, stop):
    target = choose_target(url, 1)
    for headline in headlines:
        story = event("a", headline, link="https://example.org/1", frame=quake(9))
        record_alert(store, "live", Alert("new", START, story), [target.key])
    redirect_owed(store, "live", [target.key])
    return Courier(target, store.path, "live", stop)


def run(store, url, headlines=()):
    courier = start(store, url, headlines, Event())
    courier.end()
    courier.join(store)


def headlines(hook, path="/"):
    bodies = [json.loads(request.body) for request in hook.requests if request.path == path]
    return [body["title"].removeprefix("New: ") for body in bodies]


def test_a_webhook_gets_its_address_whole(store):
    target = "/a%2Fb/run?api-version=1&sp=%2Ftriggers%2Frun&sig=x+y%3D&flag"
    with web(lambda _: (202, {}, "")) as hook:
        run(store, hook.url.replace("//", "//ana:p%40ss@") + target, ["first"])
    [request] = hook.requests
    assert (request.target, request.headers["Authorization"]) == (target, "Basic YW5hOnBAc3M=")
    assert list(json.loads(request.body)) == ["version", "title", "message", "attachments", "type"]


def test_a_redirect_that_keeps_the_alert_is_followed(store):
    with web(lambda request: (308, {"Location": "/b"}, "") if request.path == "/" else (200, {}, "")) as hook:
        run(store, hook.url, HEADLINES)
    assert headlines(hook, "/b") == HEADLINES


@either_way
@pytest.mark.parametrize("status", [301, 404])
def test_a_wrong_address_is_no_success_and_the_mended_one_gets_everything(store, caplog, scheme, status):
    with web(lambda request: (status if request.path == "/" else 200, {"Location": "/b"}, "")) as hook:
        run(store, hook.url.replace("http", scheme), HEADLINES)
        assert len(hook.requests) == 3 and f"(HTTP {status}; " in caplog.text
        run(store, f"{hook.url}/b")
    assert headlines(hook, "/b") == HEADLINES


@either_way
def test_an_alert_that_is_refused_for_good_is_set_aside(store, caplog, scheme):
    with web(lambda request: (400 if b"second" in request.body else 200, {}, "s3cret")) as hook:
        run(store, hook.url.replace("http", scheme), HEADLINES)
        run(store, hook.url.replace("http", scheme))
    assert headlines(hook) == HEADLINES
    assert caplog.text.count("(HTTP 400). It is set aside") == 1 and "s3cret" not in caplog.text


@either_way
def test_a_slow_hook_gets_each_alert_once(store, monkeypatch, scheme):
    monkeypatch.setattr("newsburst.sources.live.http.TIMEOUT_SECONDS", 0.02)
    monkeypatch.setattr(NotifyJSON, "socket_read_timeout", 0.02)
    with web(lambda _: time.sleep(0.1) or (200, {}, "")) as hook:
        run(store, hook.url.replace("http", scheme), HEADLINES)
    assert headlines(hook) == HEADLINES


def test_stopping_waits_for_the_answer_to_the_alert_in_flight(store):
    stop = Event()
    with web(lambda _: stop.set() or time.sleep(0.1) or (200, {}, "")) as hook:
        start(store, hook.url, HEADLINES, stop).join(store)
        run(store, hook.url)
    assert headlines(hook) == HEADLINES


def test_retry_after_is_honoured_even_as_the_run_ends(store, caplog):
    times = []

    def answer(_):
        times.append(time.monotonic())
        return (200, {}, "") if len(times) == 2 else (429, {"Retry-After": 1 if len(times) == 1 else 900}, "")

    with web(answer) as hook:
        courier = start(store, hook.url, HEADLINES, Event())
        wait_until(lambda: "HTTP 429. Trying again in 1 s" in caplog.text)
        courier.end()
        courier.join(store)
    assert headlines(hook) == ["first", "first", "second"] and times[1] - times[0] >= 1
    assert "(JSON): 2. The next `watch` sends them" in caplog.text


def test_a_message_is_fitted_to_a_short_target(store, monkeypatch):
    monkeypatch.setattr(NotifyJSON, "body_maxlen", 160)
    monkeypatch.setattr(NotifyJSON, "title_maxlen", 0)
    with web(lambda _: (200, {}, "")) as hook:
        run(store, hook.url.replace("http", "json"), ["Quake hits the south " * 20])
    [message] = [json.loads(request.body)["message"] for request in hook.requests]
    assert len(message) <= 160 and message.startswith("New: Quake hits the south")
    assert message.endswith("9 dead\nhttps://example.org/1")
