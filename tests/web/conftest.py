import shutil
import socket
import threading
from contextlib import ExitStack, closing

import httpx
import pytest
import uvicorn

from newsburst.store.database import Store
from newsburst.stories.step import combined
from newsburst.web.app import create_app
from newsburst.web.connections import Connections
from tests.stories.made import saver, step_around, write_report


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "news.db", detector=True) as opened:
        yield opened


@pytest.fixture
def add(store):
    save = saver(store)
    return lambda *events: save(step_around(events))


@pytest.fixture
def start(store):
    """Start a real server over `store`; gives a client for it."""
    with ExitStack() as running:

        def start(**options):
            connections = running.enter_context(closing(Connections(store.path)))
            listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server = uvicorn.Server(uvicorn.Config(create_app(connections, **options), log_config=None))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            running.callback(thread.join)
            running.callback(setattr, server, "should_exit", True)
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            return running.enter_context(httpx.Client(base_url=address, trust_env=False, timeout=120))

        yield start


@pytest.fixture
def api(start):
    return start()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("install Chromium to run the tests of the page")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """Fails the test if a script breaks or the page asks another host for anything."""
    trouble = []
    with closing(browser.new_context(timezone_id="America/Lima")) as context:
        page = context.new_page()
        page.on("pageerror", trouble.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and trouble.append(line.text))
        own = ("http://127.0.0.1:", "file:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        yield page
    assert trouble == []


@pytest.fixture(params=["served", "report"])
def show(request, page, tmp_path):
    def show(events, *later):
        found = combined([step_around(events), *later])
        if request.param == "served":
            saver(request.getfixturevalue("store"))(found)
            page.goto(str(request.getfixturevalue("api").base_url))
        else:
            write_report(tmp_path / "report.html", found)
            page.context.set_offline(True)
            page.goto((tmp_path / "report.html").as_uri())

    return show
