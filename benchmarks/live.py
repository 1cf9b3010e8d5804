"""`newsburst watch`: a firehose through a WebSocket, and a long replay.

The full runs are `socket --seconds 600` and `memory --hours 168`.
"""

import argparse
import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import polars as pl
import psutil
from websockets.sync.server import serve

from newsburst.evaluation.generator import Stream
from newsburst.store.database import Store
from newsburst.store.health import read_health

POST = (
    b'{"did":"did:plc:%024d","time_us":%d,"kind":"commit","commit":{"rev":"3l3qo2vutsw2b","operation":"create",'
    b'"collection":"app.bsky.feed.post","rkey":"%013d","record":{"$type":"app.bsky.feed.post","createdAt":"%b",'
    b'"langs":["en"],"text":%b},"cid":"bafyreidwaivazkwu67xztlmuobx35hs2lnfh3kolmgfmucldvhd3sgzcqi"}}'
)
DELETION = (
    b'{"did":"did:plc:%024d","time_us":%d,"kind":"commit","commit":{"rev":"3l3qo2vutsw2b","operation":"delete",'
    b'"collection":"app.bsky.feed.post","rkey":"%013d"}}'
)
AUTHORS, DELETED_ONE_IN = 300_007, 30


@contextmanager
def watching(source, folder):
    """Gives the process, and a function for its source's health."""
    with (
        TemporaryDirectory(dir=folder) as own,
        Store(Path(own, "db")) as store,
        Path(folder, "out").open("w") as out,
    ):
        command = [sys.executable, "-m", "newsburst", "watch", source, "--db", store.path]
        process = psutil.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        try:
            yield process, lambda: next(iter(read_health(store)), None)
        finally:
            if process.poll() is None:
                process.send_signal(signal.SIGINT)
            assert process.wait() == 0


def megabytes(process):
    return process.memory_info().rss / 2**20


def frames(texts, first, stop, start, rate):
    """Whole WebSocket frames, so that the sender takes little of the machine from the receiver."""
    claimed = datetime.now().astimezone().isoformat().encode()
    for n in range(first, stop):
        seen, old = (start + n / rate) * 1e6, n * 9 // 10
        messages = [POST % (n % AUTHORS, seen, n, claimed, texts[n % len(texts)])]
        if n % DELETED_ONE_IN == 0:
            messages.append(DELETION % (old % AUTHORS, seen, old))
        for message in messages:
            yield b"\x81\x7e" + len(message).to_bytes(2) + message


def socket(folder, options):
    texts = [
        json.dumps(text).encode() for text in Stream(days=4, posts_per_day=200_000).posts()["text"][-500_000:]
    ]
    total, rate, began, done = options.seconds * options.rate, options.rate, [], Event()

    def send(connection):
        began.append(time.time())
        sent = 0
        while sent < total:
            due = min(total, int((time.time() - began[0]) * rate), sent + rate)
            connection.socket.sendall(b"".join(frames(texts, sent, due, began[0], rate)))
            sent = due
            time.sleep(0.02)
        done.wait()

    with serve(send, "127.0.0.1", 0, compression=None, ping_interval=None) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with watching(f"ws://127.0.0.1:{server.socket.getsockname()[1]}", folder) as (process, health):
            lags, sizes, taken = [], [], 0
            while taken < total:
                time.sleep(0.5)
                sizes.append(megabytes(process))
                if (report := health()) and report.n_posts > taken:
                    taken = report.n_posts
                    lags.append((report.checked_at - report.last_post).total_seconds())
            cpu, wall = sum(process.cpu_times()[:2]), time.time() - began[0]
            done.set()
    print(
        f"socket: {total:,} posts at {rate:,} a second took {wall:.0f} s, "
        f"and {cpu / options.seconds:.2f} cores; lag {lags[-1]:.1f} s at the end, {max(lags):.1f} s at most; "
        f"{max(sizes):,.0f} MB at most"
    )


def memory(folder, options):
    stream, posts = Stream(days=ceil(options.hours / 24), posts_per_day=20 * 86_400), Path(folder, "posts")
    posts.mkdir()
    for number, batch in enumerate(stream.batches()):
        if len(batch := batch.filter(pl.col("time") < stream.start + timedelta(hours=options.hours))):
            batch.write_parquet(posts / f"{number:05}.parquet")
    start, peaks, step = time.perf_counter(), {}, timedelta(hours=max(1, options.hours // 7))
    with watching(posts, folder) as (process, health), suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            if (report := health()) and report.last_post:
                period = (report.last_post - stream.start) // step
                peaks[period] = max(peaks.get(period, 0), megabytes(process))
            time.sleep(0.2)
    sizes = list(peaks.values())
    print(
        f"memory: {options.hours} hours at 20 posts a second in {time.perf_counter() - start:.0f} s; "
        f"most MB in each {step}: {', '.join(f'{size:,.0f}' for size in sizes)}; "
        f"last against third: {sizes[-1] / sizes[2]:.2f}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (socket, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="socket")
    parser.add_argument("--seconds", type=int, default=50, help="of the firehose, whose first 40 are warm-up")
    parser.add_argument("--rate", type=int, default=10_000)
    parser.add_argument("--hours", type=int, default=12)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        parts[arguments.part](scratch, arguments)
