"""Posts a second for each reader, against a plain way to load the same file; and memory on a large input."""

import bz2
import csv
import gzip
import json
import lzma
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from lxml import etree

from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from training.data import data_file

SIZE = 64 * 2**20
ROWS = 100_000
LINES = {
    "Twitter v1.1": "twitter-v1-uk-election.jsonl.xz",
    "twarc2, paged": "twarc2-brexit.jsonl",
    "twarc2, flat": "twarc2-flat.jsonl",
    "snscrape": "snscrape-pt.json.gz",
    "Zeeschuimer": "zeeschuimer-x.ndjson",
    "Jetstream": "bluesky-jetstream-v1.json",
    "Reddit": "RC_2006-02.bz2",
}
PEAK = """
import sys
from newsburst.sources.read import *
for _ in read_posts(sys.argv[1], ReadOptions(), Tally()): pass
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def export(name):
    path = data_file(f"exports/{name}")
    with {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix, open)(path, "rb") as file:
        return b"".join(file.readlines(SIZE)).rstrip() + b"\n"


def repeated(data, size=SIZE, between=b""):
    return between.join([data] * max(size // len(data), 1))


def loads_loop(path):
    with path.open(encoding="utf-8") as file:
        for line in file:
            json.loads(line)


def load(path):
    json.loads(path.read_bytes())


def csv_loop(path):
    with path.open(encoding="utf-8", newline="") as file:
        for _ in csv.DictReader(file):
            pass


def cases(path):
    """Write each format to `path` in turn; give its name, the input, and the plain way with its name."""
    for name, file in LINES.items():
        path.write_bytes(repeated(export(file)))
        yield name, path, "json.loads loop", loads_loop
    arrays = {
        "Twitter archive": json.loads(export("tweets.js").partition(b"=")[2]),
        "Mastodon": json.loads(export("mastodon-statuses.json.gz")),
        "Telegram": json.loads(export("telegram-result.json"))["messages"][:1],
    }
    for name, records in arrays.items():
        path.write_bytes(b"[" + repeated(json.dumps(records).encode()[1:-1], SIZE // 2, between=b",") + b"]")
        yield name, path, "json.loads", load
    start, mark, rest = export("atom-reddit.xml").partition(b"<entry>")
    path.write_bytes(start + repeated(mark + rest.rpartition(b"</feed>")[0], SIZE // 16) + b"</feed>")
    yield "Atom", path, "lxml parse", etree.parse
    stream = data_file("streams/congress-2021.parquet")
    yield "Parquet", stream, "pl.read_parquet", pl.read_parquet
    table = pl.read_parquet(stream).tail(ROWS)
    table.write_csv(path)
    yield "CSV", path, "csv.DictReader loop", csv_loop
    table.drop("id").write_csv(path, datetime_format="%m/%d/%Y %I:%M %p")
    yield "CSV, US dates, no ids", path, "csv.DictReader loop", csv_loop
    table.write_ndjson(path)
    yield "JSON Lines", path, "json.loads loop", loads_loop
    with path.open("wb") as file:
        table.head(ROWS // 10).with_columns(pl.col("time").dt.replace_time_zone(None)).write_excel(file)
    yield "xlsx", path, "pl.read_excel", lambda path: pl.read_excel(path.read_bytes())
    yield "dicts", table.to_dicts(), "pl.DataFrame", pl.DataFrame


def read(source):
    return sum(map(len, read_posts(source, ReadOptions(), Tally())))


def cpu_seconds(function, source):
    times = []
    for _ in range(3):
        start = time.process_time()
        function(source)
        times.append(time.process_time() - start)
    return min(times)


def peak_mib(path):
    return int(subprocess.check_output([sys.executable, "-c", PEAK, path])) / 1024


def memory(path):
    table = pl.read_parquet(data_file("streams/congress-2021.parquet"))
    for name in ("parquet", "csv", "ndjson"):
        peaks = []
        for copies in (2, 8):
            getattr(pl.concat([table.lazy()] * copies), f"sink_{name}")(path)
            peaks.append(peak_mib(path))
        print(
            f"{name:8} peak {peaks[0]:4.0f} MiB; with four times the posts, {peaks[1] / peaks[0]:.2f}x that"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        if "--memory" in sys.argv:
            memory(Path(folder, "input"))
        else:
            for name, source, plain_name, plain in cases(Path(folder, "input")):
                ours, theirs = cpu_seconds(read, source), cpu_seconds(plain, source)
                rate = read(source) / ours
                print(f"{name:22}{rate:11,.0f} posts/CPU s {theirs / ours:5.2f}x the speed of {plain_name}")
