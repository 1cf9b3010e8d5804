"""Rebuild the filters of the presets duarte and fred: python -m training.paper_filters

The streams come from NEWSBURST_DATA. One with a gold file is labelled by it, the others by
labels/paper-candidates.jsonl, which is model-labelled. A candidate is news when most of it concerns one
clearly newsworthy event.
"""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

import newsburst
from newsburst.detection.learned.classifiers import Quadratic
from newsburst.detection.learned.files import SHIPPED, save_filter
from newsburst.detection.learned.filter import Filter
from newsburst.evaluation.events import count_labels, dominates, read_gold
from newsburst.learning.filters.analysis import analyse
from newsburst.learning.filters.fitting import PAPER_RECIPES, TABLE_2, Examples, fit
from newsburst.model.event import Event
from training.candidate_labels import match, read_labels
from training.data import SOURCES, data_file

LABELS = Path(__file__).with_name("labels") / "paper-candidates.jsonl"
# Streams that share posts or authors have one corpus, and are held out together.
CORPUS_OF = {
    "events2012-in-chatter": "events2012",
    "events2012-one-raw-day": "events2012",
    "breaking-charliehebdo": "breaking",
    "congress-2020": "congress",
    "india-news-hi-en": "india",
    "telegram-news-ru": "telegram",
    "spreadsheet-pt": "exports",
    "twitter-v1-uk-election": "exports",
    "mastodon-statuses": "exports",
}
BY_GOLD = {
    "events2012-in-chatter": "McMinn, Moshfeghi and Jose (2013), crowdsourced",
    "breaking-charliehebdo": "PHEME, Zubiaga et al. (2016)",
}
TEST_STREAM = "congress-2021"
"""Labelled, but never trained on."""
# The presets' candidates overlap without being equal, and each was labelled unless it was this like another.
LEAST_OVERLAP = 0.8
OFTEN_ABSENT = ("wiki", "url", "tag", "men", "rt", "rep")


def path_of(stream: str) -> Path:
    return data_file(next(name for name in SOURCES if re.search(rf"/{stream}\.(?!gold|facts)", name)))


def gold_of(stream: str) -> dict[str, str]:
    return read_gold(data_file(f"streams/{stream}.gold.csv"))


@cache
def candidates(stream: str, preset: str) -> list[Event]:
    """All of them, whatever filter is shipped now."""
    keep_all = Filter(preset=preset, features=("sim",), classifier=Quadratic(np.zeros(1), np.ones(1), 0.0))
    with patch("newsburst.detection.presets.shipped_filter", return_value=keep_all):
        return list(newsburst.detect(path_of(stream), preset=preset, frames=False))


@cache
def labelled(stream: str, preset: str) -> list[tuple[Event, bool]]:
    events = candidates(stream, preset)
    if stream not in BY_GOLD:
        return [(e, label.news) for e, label in match(read_labels(LABELS), stream, events, LEAST_OVERLAP)]
    gold = gold_of(stream)
    commonest = [max(count_labels(set(event.post_ids), gold).values(), default=0) for event in events]
    return [(event, dominates(n, event.n_posts)) for event, n in zip(events, commonest, strict=True)]


def examples(streams: Iterable[str], preset: str, bare_copies: bool = False) -> Examples:
    """A bare copy is a candidate as it would look in an export without capitals, links, tags or mentions."""
    pairs, numbers = [], []
    for number, stream in enumerate(streams):
        for event, news in labelled(stream, preset):
            features = event.why.features
            bare = features | dict.fromkeys(OFTEN_ABSENT, 0.0)
            for form in (features, bare) if bare_copies and bare != features else (features,):
                pairs.append((form, news))
                numbers.append(number)
    return replace(Examples.of(pairs, TABLE_2), streams=np.array(numbers))


def train(preset: str, without: str | None = None, classifier: str | None = None) -> Filter:
    """`without` names a corpus to hold out."""
    streams = [stream for stream, corpus in CORPUS_OF.items() if corpus != without]
    recipe = PAPER_RECIPES[preset]
    model = fit(
        examples(streams, preset, bare_copies=True), replace(recipe, model=classifier or recipe.model)
    )
    sources = {
        stream: {"candidates": len(labelled(stream, preset)), "labels": BY_GOLD.get(stream, "model-labelled")}
        for stream in streams
    }
    notes = {
        "sources": sources,
        "counts": "include bare copies",
        "rebuild": "python -m training.paper_filters",
    }
    return replace(model, card=model.card | notes)


def main() -> None:
    logging.getLogger("newsburst").setLevel(logging.ERROR)
    for preset in ("duarte", "fred"):
        model = train(preset)
        model.card.update(analyse(examples(CORPUS_OF, preset), PAPER_RECIPES[preset]))
        save_filter(model, SHIPPED / f"{preset}.npz")
        print(preset, model.card)


if __name__ == "__main__":
    main()
