"""Scoring detected events against posts that are labelled with the event they tell of."""

import csv
import io
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from msgspec import Struct

from newsburst.model.errors import NewsburstError
from newsburst.sources.opening import read_text

FEWEST_TO_FIND = 10
"""A labelled event with fewer posts is not expected to be found."""
FEWEST_TO_MATCH = 5


class Reported(Struct, frozen=True):
    """As much of an event as scoring needs, so that other detectors' output can be scored too."""

    post_ids: list[str | int]
    window_start: str
    story_id: str | int
    kept: bool = True


def score_events(events: Sequence[Reported], gold: Mapping[str, str]) -> dict[str, float]:
    wanted = {label: size for label, size in Counter(gold.values()).items() if size >= FEWEST_TO_FIND}
    if not wanted:
        raise NewsburstError(f"No labelled event has {FEWEST_TO_FIND} posts, so there is nothing to find.")
    purities, found_on_day = [], []
    stories: dict[str | int, set[str]] = defaultdict(set)
    for event in events:
        posts = set(map(str, event.post_ids))
        stories[event.story_id].update(posts)
        labels = count_labels(posts, gold)
        if dominates(labels.total(), len(posts)):
            commonest = max(sorted(labels), key=labels.__getitem__)
            purities.append(labels[commonest] / labels.total())
            if dominates(labels[commonest], len(posts)):
                found_on_day.append((commonest, event.window_start[:10]))

    best_f1: dict[str, float] = defaultdict(float)
    for posts in stories.values():
        for label, shared in count_labels(posts, gold).items():
            if label in wanted:
                best_f1[label] = max(best_f1[label], 2 * shared / (len(posts) + wanted[label]))

    precision = len(purities) / len(events) if events else 0.0
    recall = len(wanted.keys() & dict(found_on_day)) / len(wanted)
    shares = {
        "precision": precision,
        "recall": recall,
        "f1": 2 * precision * recall / (precision + recall) if recall else 0.0,
        "duplicates": 1 - len(set(found_on_day)) / len(found_on_day) if found_on_day else 0.0,
        "purity": fmean(purities or [0]),
        "story_f1": fmean(best_f1[label] for label in wanted),
    }
    return {"reported": len(events), "labelled": len(wanted)} | {k: round(v, 3) for k, v in shares.items()}


def count_labels(posts: set[str], gold: Mapping[str, str]) -> Counter[str]:
    return Counter(gold[post] for post in posts if post in gold)


def dominates(labelled: int, n_posts: int) -> bool:
    return labelled >= max(FEWEST_TO_MATCH, n_posts / 2)


def read_gold(path: Path) -> dict[str, str]:
    """Each post's event, from a table with the columns id and event. A blank event is no label."""
    lines = io.StringIO(read_text(path), newline=None)
    for header in lines:
        separator = max(",;\t", key=header.count)
        names = [name.strip('" \n').lower() for name in header.split(separator)]
        if {"id", "event"} <= set(names):
            break
    else:
        raise NewsburstError(f"{path} must be a CSV table with a row that names the columns id and event.")
    try:
        names, *rows = csv.reader([header, *lines], delimiter=separator, skipinitialspace=True, strict=True)
        id_at, event_at = map([name.strip().lower() for name in names].index, ("id", "event"))
    except (csv.Error, ValueError) as error:
        raise NewsburstError(f"{path} is not a CSV table ({error}); save it as CSV.") from None
    gold: dict[str, str] = {}
    for row in (row for row in rows if len(row) > max(id_at, event_at)):
        post, event = row[id_at].strip(), _spelled_alike(row[event_at])
        if post and event and gold.setdefault(post, event) != event:
            raise NewsburstError(
                f"{path} gives the post {post} two events, {gold[post]} and {event}; keep one, "
                "and check that no spreadsheet has rounded the ids."
            )
    return gold


def _spelled_alike(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
