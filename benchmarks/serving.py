"""How the API and the page respond with 100,000 events stored against 1,000, while `watch` writes.

python -m benchmarks.serving
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from itertools import accumulate
from pathlib import Path
from statistics import median

import httpx
from msgspec.structs import replace

from newsburst.evaluation.generator import Stream
from newsburst.model.event import Evidence
from newsburst.store.database import Store
from tests.store.made import DAY, START, event, quake
from tests.stories.made import saver, step_around

SIZES = (1_000, 100_000)
EVENTS_A_DAY = 100
ROUNDS = 40
POSTS_A_SECOND = 500
NEWSBURST = [sys.executable, "-m", "newsburst"]
WORDS = [f"{random.Random(rank).getrandbits(24):06x}" for rank in range(30_000)]
ZIPF = list(accumulate(1 / (rank + 1) for rank in range(len(WORDS))))
LAST_DAY = {"since": START.isoformat(), "until": (START + DAY).isoformat()}
REQUESTS = {
    "top stories, all time": ("/api/stories", {}),
    "top stories, one day": ("/api/stories", LAST_DAY),
    "top stories, one week": ("/api/stories", LAST_DAY | {"since": (START - 6 * DAY).isoformat()}),
    "latest events": ("/api/events", {}),
    "by type, country and language": ("/api/stories", {"type": "EARTHQUAKE", "country": "PE", "lang": "en"}),
    "search, a word in most events": ("/api/stories", {"q": WORDS[0]}),
    "search, a word in 3% of events": ("/api/stories", {"q": WORDS[99]}),
    "search, a rare word": ("/api/stories", {"q": WORDS[5000]}),
    "search, an unfinished word": ("/api/stories", {"q": WORDS[9][:4]}),
    "search, a phrase": ("/api/stories", {"q": f'"{WORDS[1]} {WORDS[2]}"'}),
    "search, two words in one day": ("/api/stories", LAST_DAY | {"q": f"{WORDS[0]} {WORDS[20]}"}),
    "search, no match": ("/api/stories", {"q": "nothing"}),
    "one story": ("/api/stories/s0-1", {}),
    "status": ("/api/status", {}),
    "Atom feed": ("/feed.atom", {}),
}


def made_event(number):
    """The same for both stores. Stories last up to three days, and one in ten is a disaster."""
    chance = random.Random(number)
    days_ago, rank = divmod(number, EVENTS_A_DAY)
    texts = [" ".join(chance.choices(WORDS, cum_weights=ZIPF, k=12)) for _ in range(3)]
    made = event(
        f"e{number}",
        texts[0],
        day=-days_ago,
        story_id=f"s{days_ago // (1 + rank % 3)}-{rank}",
        rank=rank + 1,
        score=round(chance.random(), 3),
        kept=rank < 70,
        lang=chance.choice(["en", "en", "hi", "pt"]),
        frame=quake(rank, -days_ago) if rank % 10 == 0 else None,
    )
    posts = [Evidence(f"p{number}-{i}", text, f"a{i}", made.first_seen, None) for i, text in enumerate(texts)]
    return replace(made, evidence=posts, headline_post_id=posts[0].id)


def fill(path, size):
    with Store(path, detector=True) as store:
        save = saver(store)
        for last in range(size, 0, -500):
            save(step_around([made_event(number) for number in range(last - 500, last)]))


@contextmanager
def running(*arguments, **pipes):
    with subprocess.Popen([*NEWSBURST, *map(str, arguments)], **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def watching(path, lines):
    """`watch`, fed from another thread: its first days at once, so that it has a past, then steadily."""
    stop = threading.Event()

    def feed(pipe):
        warm = len(lines) // 4
        pipe.write(b"".join(lines[:warm]))
        for first in range(warm, len(lines), POSTS_A_SECOND // 10):
            if stop.wait(0.1):
                return
            pipe.write(b"".join(lines[first : first + POSTS_A_SECOND // 10]))
            pipe.flush()

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with running("watch", "-", "--window", "6h", "--db", path, stdin=subprocess.PIPE, **quiet) as process:
        feeder = threading.Thread(target=feed, args=(process.stdin,))
        feeder.start()
        try:
            yield process
        finally:
            stop.set()
            feeder.join()


@contextmanager
def serving(path):
    with running("serve", "--db", path, "--port", 0, stderr=subprocess.PIPE, text=True) as process:
        address = re.search(r"http://\S+", process.stderr.readline())[0]
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
            yield client


def timed(action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    return (time.perf_counter() - began) * 1000


def compare(name, clients, measure, rounds=ROUNDS):
    """The stores take turns, so that both meet the same load."""
    turns = [[measure(client) for client in clients] for _ in range(rounds)]
    small, large = map(median, zip(*turns, strict=True))
    print(f"{name:34}{small:9.1f}{large:10.1f}{large / small:8.2f}")


def compare_page(clients):
    from playwright.sync_api import sync_playwright

    def load(client):
        page.goto("about:blank")
        page.goto(f"{client.base_url}#/?span=all")
        return page.evaluate(f"{until_shown}('.card')")

    def open_story(client):
        load(client)
        click = "const began = performance.now(); document.querySelector('.card a').click();"
        return page.evaluate(f"async () => {{ {click} return await {until_shown}('.byline') - began }}")

    until_shown = """(async (selector) => {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        return performance.now();
    })"""
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"))) as browser,
    ):
        page = browser.new_page()
        compare("browser: load the front page", clients, load, 5)
        compare("browser: open a story", clients, open_story, 5)


def revisions(clients):
    return [client.get("/api/status").json()["revision"] for client in clients]


def main():
    posts = Stream(days=16, posts_per_day=3000, start=START + timedelta(days=1)).posts()
    lines = posts.select("id", "time", "text", "author").write_ndjson().encode().splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        paths = [Path(folder, f"{size}.db") for size in SIZES]
        for path, size in zip(paths, SIZES, strict=True):
            fill(path, size)
            print(f"{size:,} events take {path.stat().st_size / 1e6:,.0f} MB.")
        clients = [stack.enter_context(serving(path)) for path in paths]
        filled = revisions(clients)
        watchers = [stack.enter_context(watching(path, lines)) for path in paths]
        while any(now == then for now, then in zip(revisions(clients), filled, strict=True)):
            assert all(watcher.poll() is None for watcher in watchers), "watch stopped"
            time.sleep(0.2)
        before = revisions(clients)
        print(f"{'median ms':34}{SIZES[0]:9,}{SIZES[1]:10,}{'ratio':>8}")
        for name, (route, params) in REQUESTS.items():
            asked = params | {"limit": 30} if route in ("/api/stories", "/api/events", "/feed.atom") else None
            compare(
                name,
                clients,
                lambda client, r=route, p=asked: timed(lambda: client.get(r, params=p).raise_for_status()),
            )
        if shutil.which("chromium"):
            compare_page(clients)
        writes = [now - then for now, then in zip(revisions(clients), before, strict=True)]
        print(f"Meanwhile watch changed the stores' events {writes[0]} and {writes[1]} times.")


if __name__ == "__main__":
    main()
