"""How the files in `0.1.0/` were written, all from generated posts.

It must be run at commit 99f2393, which is release 0.1.0: `python -m tests.released.make`. A later commit
would write later formats. Give a later release its own folder, and leave these files as they are.
"""

import json
import lzma
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from newsburst.evaluation.generator import Stream
from tests.live.made import BREAKS, MINUTE, eventful
from tests.sources.wikipedia.dumps import articles
from training.tagger.sentences import parse

KEPT = (
    *("days.csv", "detect.db", "found.jsonl", "found.labels.jsonl", "filter.npz", "past.background"),
    *("hours.csv", "watch.db", "tagger.npz", "en.anchors"),
)


def newsburst(command, keys=""):
    subprocess.run([sys.executable, "-m", "newsburst", *command.split()], input=keys.encode(), check=True)


def detected_and_labelled():
    stream = Stream(days=10, posts_per_day=500)
    stream.posts().select("id", "time", "author", "text").write_csv("days.csv")
    newsburst("detect days.csv --all --db detect.db -o found.jsonl")
    news = set(stream.gold().filter("news")["id"])
    events = sorted(map(json.loads, Path("found.jsonl").read_text().splitlines()), key=lambda one: one["id"])
    keys = "".join("ny"[2 * len(news.intersection(one["post_ids"])) > one["n_posts"]] for one in events)
    newsburst("label --db detect.db", keys)
    newsburst("label found.jsonl", keys)
    newsburst("train filter found.labels.jsonl -o filter.npz")
    newsburst("background days.csv -o past.background")


def watched():
    """Up to the quake's seventh minute. Its higher toll and the fire come later."""
    eventful().write_csv("hours.csv")
    eventful().filter(pl.col("time") < BREAKS + 7 * MINUTE).write_csv("so-far.csv")
    newsburst("watch so-far.csv --db watch.db")


def tagger():
    marked = (
        f"Un [{word}]({kind}) afectó a [{town}](PLACE) el [{day}](TIME) según las autoridades."
        for kind, word in (("EARTHQUAKE", "sismo"), ("FIRE", "incendio"))
        for town in ("Lima", "Quito", "Cali", "Salta", "Oruro")
        for day in ("lunes", "martes", "jueves", "viernes", "sábado", "domingo")
    )
    fields = ("start", "end", "label", "type")
    rows = (
        {"text": one.text, "spans": [{name: getattr(span, name) for name in fields} for span in one.spans]}
        for one in map(parse, marked)
    )
    Path("es.jsonl").write_text("\n".join(map(json.dumps, rows)))
    newsburst("train tagger es.jsonl -o tagger.npz")


def anchors():
    texts = ["[[Arequipa]] is in [[Peru]].", "[[Arequipa]] has a port.", "Peru has a [[port]].", "A port."]
    Path("enwiki.xml").write_bytes(articles(*texts, "The port of Peru."))
    newsburst("anchors enwiki.xml -o en.anchors")


def without_paths(db):
    with closing(sqlite3.connect(db, isolation_level=None)) as sql:
        sql.execute("UPDATE runs SET inputs = replace(inputs, ?, '/exports')", [str(Path.cwd())])
        sql.execute("VACUUM")


if __name__ == "__main__":
    folder = Path(__file__).resolve().with_name("0.1.0")
    with TemporaryDirectory() as scratch, chdir(scratch):
        for step in (detected_and_labelled, watched, tagger, anchors):
            step()
        without_paths("detect.db")
        for name in KEPT:
            (folder / f"{name}.xz").write_bytes(lzma.compress(Path(name).read_bytes()))
