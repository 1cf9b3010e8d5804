"""Rebuild the default detector's filter: python -m training.default_filter

The streams come from NEWSBURST_DATA. Two are labelled by their gold files, the others by
labels/default-candidates.jsonl, which is model-labelled. A candidate is news when it is about one thing that
just happened; occasions, talking points and programme trailers are not.
"""

import logging
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import newsburst
from newsburst.detection.default.judge import CHANCE, COPIES, FEW, FLOOD, RUNNING, rescaled
from newsburst.detection.learned.classifiers import Quadratic
from newsburst.detection.learned.files import SHIPPED, save_filter
from newsburst.detection.learned.filter import Filter
from newsburst.evaluation.events import count_labels, dominates
from newsburst.evaluation.filters.export import export
from newsburst.model.event import Event
from training.candidate_labels import match, read_labels
from training.paper_filters import gold_of, path_of

LABELS = Path(__file__).with_name("labels") / "default-candidates.jsonl"
# Streams that share posts or authors have one corpus, and are held out together.
CORPUS_OF = {
    "events2012-in-chatter": "events2012",
    "events2012-one-raw-day": "events2012",
    "breaking-charliehebdo": "breaking",
    "breaking-ottawashooting": "breaking",
    "congress-2020": "congress",
    "congress-2021": "congress",
    "india-news-hi-en": "india",
    "telegram-news-ru": "telegram",
    "spreadsheet-pt": "exports",
    "twitter-v1-uk-election": "exports",
    "RC_2006-02": "exports",
}
BY_GOLD = {
    "events2012-in-chatter": "McMinn, Moshfeghi and Jose (2013), crowdsourced",
    "breaking-ottawashooting": "PHEME, Zubiaga et al. (2016)",
}
FEATURES = [
    *("log_sources", "log_share", "log_shared", "log_depth", "log_length", "log_phrases", "unproven", "peak"),
    *("news", "names", "reply", "root_slogan"),
    *("root_anniversary", "dated", "recurring", "greeting", "calendar", "weekday", "promotion"),
]
# The cost of a wrong verdict, by stream and label. Campaigners make talking points burst every day, and an
# editor minds those most; in a crowd's chatter, a story that is missed is the greater loss.
COSTS = {
    ("congress", False): 13.0,
    ("events2012-in-chatter", True): 4.0,
    ("events2012-one-raw-day", False): 4.0,
}
BIG, BIG_MISS = 40, 9.0
THRESHOLD = 0.5


@cache
def candidates(stream: str) -> list[Event]:
    """All bursts, whatever filter is shipped now."""
    any_filter = Filter(
        preset="default", features=("peak",), classifier=Quadratic(np.zeros(1), np.ones(1), 0.0)
    )
    window = "1h" if CORPUS_OF[stream] == "breaking" else "1d"
    with patch("newsburst.detection.presets.shipped_filter", return_value=any_filter):
        found = newsburst.detect(path_of(stream), window=window, all=True, frames=False)
        return [event for event in found if event.why.features["burst"]]


@cache
def labelled(stream: str) -> list[tuple[Event, bool]]:
    if stream not in BY_GOLD:
        return [
            (event, label.news) for event, label in match(read_labels(LABELS), stream, candidates(stream))
        ]
    gold = gold_of(stream)
    pairs = [
        (e, dominates(count_labels(set(e.post_ids), gold).total(), e.n_posts)) for e in candidates(stream)
    ]
    # Every reply to a breaking story carries its label, so only that stream's chatter is a sure lesson.
    return [pair for pair in pairs[::4] if not pair[1]] if CORPUS_OF[stream] == "breaking" else pairs


def train(without: str | None = None) -> Filter:
    """`without` names a corpus or a stream to hold out."""
    streams = [stream for stream, corpus in CORPUS_OF.items() if without not in (stream, corpus)]
    examples = [(stream, event, news) for stream in streams for event, news in labelled(stream)]
    examples = [example for example in examples if _is_for_the_filter(example[1])]
    measured = [event.why.features for _, event, _ in examples]
    features = rescaled({name: np.array([row[name] for row in measured]) for name in measured[0]})
    costs = [_cost(*example) for example in examples]
    # A linear model: boosted trees did as well within a corpus, and far worse on one that they had not seen.
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=1000))
    rows = np.column_stack([features[name] for name in FEATURES])
    model.fit(rows, [news for _, _, news in examples], logisticregression__sample_weight=costs)
    sources = {
        stream: {"candidates": len(labelled(stream)), "labels": BY_GOLD.get(stream, "model-labelled")}
        for stream in streams
    }
    card = {"sources": sources, "rebuild": "python -m training.default_filter"}
    return export(model, "default", FEATURES, threshold=THRESHOLD, card=card)


def _cost(stream: str, event: Event, news: bool) -> float:
    cost = COSTS.get((stream, news), COSTS.get((CORPUS_OF[stream], news), 1))
    return max(cost, BIG_MISS) if news and event.n_sources >= BIG else cost


def _is_for_the_filter(event: Event) -> bool:
    return event.why.rejected not in (CHANCE, COPIES, FEW, FLOOD, RUNNING)


def main() -> None:
    logging.getLogger("newsburst").setLevel(logging.ERROR)
    model = train()
    save_filter(model, SHIPPED / "default.npz")
    print(model.card)


if __name__ == "__main__":
    main()
