"""The tracker's stories of happenings that it was not trained on: python -m benchmarks.stories"""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.quality import print_table
from newsburst.detection.reports import pairs
from training.reports.pairs import fit_pairs
from training.tracker.fitting import lessons_of, train
from training.tracker.lessons import stories_in
from training.tracker.streams import CHATTER, NOT, REAL, Stream, kind_of, labelled_posts, streams

LEAST_POSTS = 3
DISASTER_STREAMS = ("overlaid", "crises")
# Each fold also leaves out some whole streams.
OTHER_STREAMS = (
    ("events2012-in-chatter", "telegram-news-ru bursts", "india-news-hi-en bursts"),
    ("desk-world", "world-2024", "world-2024 bursts", "congress-2020 bursts"),
    ("aggregator-2014", "desk-english", "europe-2023", "europe-2023 bursts"),
)


class Fate(NamedTuple):
    """Of one happening."""

    f1: float = 0
    pieces: int = 0
    mixed: int = 0


def fates(stream: Stream, stories: list[list[str]]) -> dict[str, Fate]:
    """Posts that nobody has read are left out."""
    sizes = Counter(
        label for label in stream.labels.values() if label != CHATTER and not label.startswith(NOT)
    )
    found = {label: Fate() for label, size in sizes.items() if size >= LEAST_POSTS}
    for posts in stories:
        read = [stream.labels[post] for post in posts if post in stream.labels]
        votes = Counter(label for label in read if label in sizes)
        runner_up = [0, 0, *sorted(votes.values())][-2]
        for label in votes.keys() & found.keys():
            is_piece = votes[label] >= LEAST_POSTS and 2 * votes[label] > len(read)
            is_mixed = is_piece and runner_up >= max(LEAST_POSTS, votes.total() / 5)
            f1, pieces, mixed = found[label]
            found[label] = Fate(
                max(f1, 2 * votes[label] / (len(read) + sizes[label])), pieces + is_piece, mixed + is_mixed
            )
    return found


def bcubed(stream: Stream, stories: list[list[str]]) -> float:
    """Over the labelled posts. One in no story stands alone."""
    homes = {post: number for number, posts in enumerate(stories) for post in posts}
    placed = [(label, homes.get(post, post)) for post, label in stream.labels.items() if label != CHATTER]
    both, labels, groups = Counter(placed), *map(Counter, zip(*placed, strict=True))
    precision = np.mean([both[pair] / groups[pair[1]] for pair in placed])
    recall = np.mean([both[pair] / labels[pair[0]] for pair in placed])
    return 2 * precision * recall / (precision + recall)


def told_without(disasters: list[str], others: tuple[str, ...]) -> list[tuple[Stream, list[list[str]]]]:
    with TemporaryDirectory() as folder:
        fit_pairs(without=others).save(network := Path(folder, "pair.npz"))
        with patch.object(pairs, "NETWORK", network):
            labelled = list(streams())
            judge = train(labelled, lessons_of(labelled, None), [*disasters, *others])
            return [
                (one, stories_in(one, judge)) for one in labelled if one.name in DISASTER_STREAMS + others
            ]


def main() -> None:
    disasters = {label for name in DISASTER_STREAMS for label in labelled_posts(name)["event"]} - {CHATTER}
    by_kind = sorted(disasters, key=lambda name: (kind_of(name), name))
    results, whole = {}, {}
    for fold, others in enumerate(OTHER_STREAMS):
        held_out = by_kind[fold :: len(OTHER_STREAMS)]
        for stream, stories in told_without(held_out, others):
            found = fates(stream, stories)
            results.setdefault(stream.name, []).extend(
                found[label] for label in found if stream.name in others or label in held_out
            )
            if stream.name in others and stream.name in REAL:
                whole[stream.name] = bcubed(stream, stories)
    rows = []
    for name, own in results.items():
        f1, pieces, mixed = np.array(own).T
        figures = {"F1": f1.mean(), "Pieces": pieces[pieces > 0].mean(), "Mixed": mixed.sum() / pieces.sum()}
        rows.append({"Stream": name, "Happenings": len(own), **figures, "B-cubed": whole.get(name, "")})
    print_table("Held out", rows)


if __name__ == "__main__":
    main()
