"""How well each preset finds news: python -m benchmarks.quality [presets|models|factor]

Apart from the last row of the presets, no filter is scored on a corpus that it was trained on.
"""

import csv
import logging
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import newsburst
from newsburst.detection.learned.files import save_filter, shipped_filter
from newsburst.detection.learned.filter import Filter
from newsburst.evaluation.events import Reported, score_events
from newsburst.learning.filters.fitting import table_3_row
from newsburst.learning.filters.models import GRIDS
from newsburst.model.event import Event
from training import default_filter, paper_filters
from training.data import data_file
from training.paper_filters import CORPUS_OF, TEST_STREAM, candidates, examples, gold_of, path_of

CHATTER = "events2012-in-chatter"
CONGRESS = ("congress-2020", "congress-2021")
TOP = 3


def held_out(preset: str, corpus: str) -> Filter | None:
    """The preset's filter, trained again without a corpus. twevent has none."""
    if preset == "default":
        return default_filter.train(without=corpus)
    return None if preset == "twevent" else paper_filters.train(preset, without=corpus)


def detect(streams: Iterable[str], preset: str, model: Filter | None) -> list[Event]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "filter.npz") if model else None
        if model:
            save_filter(model, path)
        runs = (newsburst.detect(path_of(name), preset=preset, filter=path, frames=False) for name in streams)
        return [event for run in runs for event in run]


def scores(events: Sequence[Event], stream: str) -> dict[str, float]:
    reported = [Reported(event.post_ids, event.window_start.isoformat(), event.story_id) for event in events]
    return score_events(reported, gold_of(stream))


def known_found(events: Sequence[Event]) -> str:
    """The known events that a headline or its first five segments name, on their day or the next."""
    with data_file("streams/congress-known-events.csv").open(encoding="utf-8") as file:
        known = list(csv.DictReader(file))
    told = [(e.window_start.date(), " ".join([e.headline, *e.segments[:5]]).lower()) for e in events]
    found = sum(
        any(
            (day - date.fromisoformat(row["date"])).days in (0, 1) and re.search(row["pattern"], text)
            for day, text in told
        )
        for row in known
    )
    return f"{found} of {len(known)}"


def presets() -> None:
    rows = []
    for name in ("twevent", "fred", "duarte", "default", "default, as shipped"):
        preset, _, shipped = name.partition(",")
        chatter = scores(
            detect([CHATTER], preset, None if shipped else held_out(preset, "events2012")), CHATTER
        )
        congress = detect(CONGRESS, preset, None if shipped else held_out(preset, "congress"))
        known = known_found([event for event in congress if event.rank <= TOP])
        del chatter["labelled"], chatter["f1"]
        rows.append({"preset": name, **chatter, "Congress events": len(congress), "known in top 3": known})
    print_table(f"{CHATTER}, and Congress in 2020 and 2021", rows)


def models() -> None:
    """The paper's Table 3, on the candidates of duarte."""
    rows = []
    corpora = {corpus: [s for s in CORPUS_OF if CORPUS_OF[s] == corpus] for corpus in CORPUS_OF.values()}
    tests = {corpus: examples(streams, "duarte") for corpus, streams in corpora.items()}
    news = np.concatenate([test.news for test in tests.values()])
    for name in GRIDS:
        scores = [paper_filters.train("duarte", c, name).probability(tests[c].features) for c in tests]
        rows.append({"model": name, **table_3_row(news, np.concatenate(scores))})
    print_table(f"Each corpus held out in turn: {len(news)} candidates, {news.sum()} news", rows)

    rows = []
    filters = {name: paper_filters.train("duarte", classifier=name) for name in GRIDS}
    for name, model in (filters | {f"{p}.npz": shipped_filter(p) for p in ("duarte", "fred")}).items():
        test = examples([TEST_STREAM], model.preset)
        figures = table_3_row(test.news, model.probability(test.features))
        rows.append({"model": name, "candidates": len(test.news), "news": test.news.sum(), **figures})
    print_table(f"{TEST_STREAM}, which no filter is trained on", rows)


def factor() -> None:
    """Before any filter, duarte and fred differ only in the factor e^Q of eq. 7."""
    rows = []
    for name, preset in (("eq. 4", "fred"), ("eq. 7", "duarte")):
        read = examples([s for s in (*CORPUS_OF, TEST_STREAM) if s not in paper_filters.BY_GOLD], preset)
        congress = [event for stream in CONGRESS for event in candidates(stream, preset)]
        rows.append(
            {
                "ranking": name,
                "model-labelled candidates": len(read.news),
                "of them news": int(read.news.sum()),
                "known Congress events": known_found(congress),
                **{
                    f"recall on {stream}": scores(candidates(stream, preset), stream)["recall"]
                    for stream in ("events2012-one-raw-day", CHATTER)
                },
            }
        )
    print_table("Candidates without and with e^Q, where Q is estimated from the stream", rows)


def print_table(title: str, rows: Sequence[dict[str, object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(rows[0])} |\n{'|---' * len(rows[0])}|")
    for row in rows:
        print(f"| {' | '.join(f'{v:.2f}' if isinstance(v, float) else str(v) for v in row.values())} |")


if __name__ == "__main__":
    logging.getLogger("newsburst").setLevel(logging.ERROR)
    sections = {section.__name__: section for section in (presets, models, factor)}
    names = sys.argv[1:] or ["presets"]
    if not sections.keys() >= set(names):
        sys.exit(__doc__)
    for name in names:
        sections[name]()
