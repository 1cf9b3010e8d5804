"""`newsburst anchors` against mwparserfromhell, and look-ups in a table of the paper's size."""

import bz2
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from lxml import etree

from benchmarks.wikilinks import anchors_of
from newsburst.background.table import open_table, write_table
from newsburst.sources.wikipedia import wikitext
from newsburst.sources.wikipedia.dump import split_pages
from newsburst.sources.wikipedia.pages import read_articles
from training.data import data_file

SAMPLE = data_file("wikipedia/enwiki-206-pages.xml.bz2")
COPIES = 40
DUMP_GIGABYTES = {
    "Portuguese pages-articles": 2.5,
    "English pages-articles": 25,
    "English, all namespaces": 45,
}
TABLE_ROWS = 26_000_000
WINDOW_PHRASES = 1_000_000


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - start, result


def rival():
    with bz2.open(SAMPLE) as xml:
        pages = (page for _, page in etree.iterparse(xml, tag="{*}page"))
        return [
            anchors_of(page.findtext("{*}revision/{*}text"))
            for page in pages
            if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None
        ]


def links_only():
    pages = split_pages(bz2.decompress(SAMPLE.read_bytes()))[1]
    return wikitext.anchors(read_articles(pages, "en").wikitexts)


def command(dump, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = [sys.executable, "-m", "newsburst", "anchors", dump, "-o", folder / "anchors"]
    wall, _ = timed(lambda: subprocess.run(arguments, check=True, capture_output=True))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, sum(after[:2]) - sum(before[:2]), after.ru_maxrss / 1024


def compare_readers(folder):
    command(SAMPLE, folder)  # Compiles, if it must.
    dump = folder / "copies.xml.bz2"
    dump.write_bytes(SAMPLE.read_bytes() * COPIES)
    wall, cpu, memory = command(dump, folder)
    start = time.process_time()
    rival_wall, _ = timed(rival)
    rival_cpu = time.process_time() - start

    xml = bz2.decompress(SAMPLE.read_bytes())
    megabytes = len(xml) / 1e6
    print(f"mwparserfromhell, links only: {megabytes / rival_wall:.1f} MB of XML a second")
    print(f"newsburst anchors, whole: {COPIES * megabytes / wall:.1f} MB a second, {memory:.0f} MB at most")
    print(f"ratio: {COPIES * rival_wall / wall:.1f}; in CPU time {COPIES * rival_cpu / cpu:.1f}")
    texts = read_articles(split_pages(xml)[1], "en").wikitexts
    ours = Counter(wikitext.anchors(texts)["anchor"])
    theirs = Counter(anchor for text in texts for anchor in anchors_of(text))
    start = time.process_time()
    links_only()
    print(f"links only, as the rival: ratio in CPU time {rival_cpu / (time.process_time() - start):.1f}")
    print(f"links in common: {(ours & theirs).total():,} of {(ours | theirs).total():,}")
    for name, gigabytes in DUMP_GIGABYTES.items():
        print(f"{name}, {gigabytes} GB: {gigabytes * 1e9 / dump.stat().st_size * wall / 60:.0f} minutes")


def compare_lookups(folder):
    chance = np.random.default_rng(0)
    keys = np.cumsum(chance.integers(1, 2**65 // (TABLE_ROWS + 50_000), TABLE_ROWS, np.uint64))
    write_table(folder / "table", "background", [(keys, np.ones((TABLE_ROWS, 2), np.uint32))], {})
    asked = chance.choice(keys, WINDOW_PHRASES) + chance.integers(0, 2, WINDOW_PHRASES, np.uint64)
    open_table(folder / "table", "background").lookup(asked[:1])
    opening, table = timed(open_table, folder / "table", "background")
    lookup, _ = timed(table.lookup, asked)
    loading, _ = timed(np.fromfile, folder / "table", np.uint8)
    searching, _ = timed(np.searchsorted, keys, asked)
    print(f"opening {TABLE_ROWS:,} rows: {opening * 1e3:.1f} ms, {opening / loading:.4f} of reading the file")
    print(f"{WINDOW_PHRASES:,} look-ups: {lookup * 1e3:.0f} ms, {lookup / searching:.2f} of np.searchsorted")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        compare_readers(Path(scratch))
        compare_lookups(Path(scratch))
