"""Labels of candidate events that hold no text and survive small changes to the stages.

A label names its candidate by window, size and a few sampled posts. It applies to whichever candidate of a
later run has mostly the same posts.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal
from zlib import crc32

import msgspec

from newsburst.model.event import Event
from newsburst.model.files import whole_file

SAMPLED_POSTS = 8
LEAST_OVERLAP = 0.6


class CandidateLabel(msgspec.Struct, frozen=True, omit_defaults=True):
    version: Literal[1]
    stream: str
    window: datetime
    n_posts: int
    posts: list[str]
    news: bool
    kind: str | None = None
    """What it is instead of news, such as a holiday."""

    def overlap(self, posts: set[str]) -> float:
        """An estimate of the Jaccard index of the labelled candidate's posts and these."""
        shared = min(len(posts), self.n_posts * len(posts.intersection(self.posts)) / len(self.posts))
        return shared / (self.n_posts + len(posts) - shared)


def label_of(stream: str, event: Event, news: bool, kind: str | None = None) -> CandidateLabel:
    sample = sorted(event.post_ids, key=lambda post: crc32(post.encode()))[:SAMPLED_POSTS]
    return CandidateLabel(1, stream, event.window_start, len(event.post_ids), sample, news, kind)


def match(
    labels: Iterable[CandidateLabel], stream: str, events: Iterable[Event], least: float = LEAST_OVERLAP
) -> list[tuple[Event, CandidateLabel]]:
    """Each candidate that some label fits, with the label that fits best."""
    by_window = defaultdict(list)
    for label in labels:
        if label.stream == stream:
            by_window[label.window].append(label)
    matched = []
    for event in events:
        posts, near = set(event.post_ids), by_window[event.window_start]
        overlaps = [label.overlap(posts) for label in near]
        if near and max(overlaps) >= least:
            matched.append((event, near[overlaps.index(max(overlaps))]))
    return matched


def read_labels(path: Path) -> list[CandidateLabel]:
    return msgspec.json.Decoder(CandidateLabel).decode_lines(path.read_bytes())


def write_labels(path: Path, labels: Sequence[CandidateLabel]) -> None:
    ordered = sorted(labels, key=lambda label: (label.stream, label.window, label.posts))
    with whole_file(path) as draft:
        draft.write_bytes(msgspec.json.Encoder().encode_lines(ordered))
