"""Every feature through each interface, on small and large inputs: python -m benchmarks [WORD...]

Words select the rows that hold them. The yardstick is scikit-learn's TfidfVectorizer on the same text: in a
process of its own for a command, and in this one for Python and HTTP.
"""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer

import newsburst
from benchmarks.detection import VECTORISE
from benchmarks.serving import NEWSBURST, serving
from newsburst.evaluation.generator import Stream
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from training.data import data_file

ARTICLE = "A bus fell into a gorge near Shimla on Tuesday night, killing 12 people and injuring 20 others."
Case = tuple[str, str, Path, Callable[[], object]]
"""The interface, what is done, the input, and how."""


def write_inputs(folder: Path) -> dict[str, Path]:
    def real(*names: str) -> pl.DataFrame:
        return pl.concat(read_posts([data_file(name) for name in names], ReadOptions(), Tally()))

    mixed = real(
        "streams/telegram-news-ru.parquet", "streams/india-news-hi-en.parquet", "exports/spreadsheet-pt.csv"
    )
    hindi = pl.read_ndjson(data_file("news/hi.jsonl")).select("id", "text")
    week = Stream(days=7).posts()

    def over_a_week(posts: pl.DataFrame) -> pl.DataFrame:
        return posts.with_columns(time=week["time"].sample(len(posts), with_replacement=True, seed=0))

    tables = {
        "200 posts": Stream(days=1, posts_per_day=200).posts(),
        "a generated week": week,
        "Reddit comments": real("exports/RC_2006-02.bz2"),
        "Hindi articles": over_a_week(hindi),
        "mixed languages": over_a_week(mixed),
        "a million in one window": Stream(days=1, posts_per_day=1_000_000).posts(),
        "5,000 tiny windows": Stream(days=5000, posts_per_day=6, planted=False).posts(),
        "one short article": pl.DataFrame({"text": [ARTICLE]}),
    }
    for name, table in tables.items():
        table.write_parquet(folder / f"{name}.parquet")
    return {name: folder / f"{name}.parquet" for name in tables}


def command(*arguments: object) -> Callable[[], object]:
    return partial(subprocess.run, [*NEWSBURST, *map(str, arguments)], check=True, capture_output=True)


def monitor(path: Path) -> None:
    with newsburst.Monitor() as watching:
        for posts in pl.read_parquet(path).iter_slices(100):
            watching.add(posts)


def cases(inputs: dict[str, Path], folder: Path) -> Iterator[Case]:
    week, article, hindi = inputs["a generated week"], inputs["one short article"], inputs["Hindi articles"]
    for path in inputs.values():
        if path != article:
            yield "command", "detect", path, command("detect", path)
            yield "Python", "detect", path, partial(newsburst.detect, path)
    for path in article, hindi:
        texts = pl.read_parquet(path)["text"]
        yield "command", "extract", path, command("extract", path)
        yield "Python", "extract", path, lambda texts=texts: list(map(newsburst.extract, texts))
    yield "command", "detect --preset duarte", week, command("detect", week, "--preset", "duarte")
    yield "command", "detect -o report.html", week, command("detect", week, "-o", folder / "report.html")
    yield "command", "detect --db", week, command("detect", week, "--db", folder / "events.db")
    yield "command", "inspect", week, command("inspect", week)
    yield (
        "command",
        "background",
        week,
        lambda: command("background", week, "-o", folder / os.urandom(4).hex())(),
    )
    yield "command", "watch", week, lambda: command("watch", week, "--db", folder / os.urandom(4).hex())()
    yield "Python", "Monitor", week, partial(monitor, week)
    if not (folder / "events.db").exists():  # Its row was not chosen.
        command("detect", week, "--db", folder / "events.db")()
    with serving(folder / "events.db") as client:
        for route in "/api/events", "/api/stories?q=earthquake", "/feed.atom":
            yield "HTTP", f"GET {route}", week, lambda route=route: client.get(route).raise_for_status()
        post = partial(client.post, "/api/extract", json={"text": ARTICLE})
        yield "HTTP", "POST /api/extract", article, lambda: post().raise_for_status()


def seconds(work: Callable[[], object]) -> float:
    """The better of two runs, so that neither compiling nor a cold disk counts."""

    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once(), once())


@cache
def yardstick(path: Path, own_process: bool) -> float:
    if own_process:
        return seconds(partial(subprocess.run, [sys.executable, "-c", VECTORISE, path], check=True))
    return seconds(lambda: TfidfVectorizer().fit_transform(pl.read_parquet(path)["text"].to_list()))


def main() -> None:
    logging.getLogger("newsburst").setLevel(logging.ERROR)
    print("| Interface | Feature | Input | Seconds | Against TfidfVectorizer |\n|---|---|---|--:|--:|")
    with TemporaryDirectory() as folder:
        for interface, feature, path, work in cases(write_inputs(Path(folder)), Path(folder)):
            if all(word in f"{interface} {feature} {path.stem}" for word in sys.argv[1:]):
                taken = seconds(work)
                ratio = taken / yardstick(path, interface == "command")
                print(f"| {interface} | {feature} | {path.stem} | {taken:.3f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
