"""The tracker's stories of happenings that it was not trained on: python -m benchmarks.stories"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from benchmarks.quality import print_table
from training.tracker.fitting import lessons_of, train
from training.tracker.lessons import stories_in
from training.tracker.streams import CHATTER, NOT, Stream, kind_of, streams

LEAST_POSTS = 3
DISASTER_STREAMS = ("overlaid", "crises")
# Each fold also leaves out some whole streams.
OTHER_STREAMS = (
    ("events2012-in-chatter", "telegram-news-ru bursts", "india-news-hi-en bursts"),
    ("world-2024", "world-2024 bursts", "congress-2020 bursts"),
    ("aggregator-2014", "europe-2023", "europe-2023 bursts"),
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


def main() -> None:
    labelled = {stream.name: stream for stream in streams()}
    disasters = {label for name in DISASTER_STREAMS for label in labelled[name].labels.values()} - {CHATTER}
    by_kind = sorted(disasters, key=lambda name: (kind_of(name), name))
    first_lessons, results = lessons_of(labelled.values(), None), {}
    for fold, others in enumerate(OTHER_STREAMS):
        held_out = by_kind[fold :: len(OTHER_STREAMS)]
        judge = train(labelled.values(), first_lessons, [*held_out, *others])
        for name in (*DISASTER_STREAMS, *others):
            found = fates(labelled[name], stories_in(labelled[name], judge))
            results.setdefault(name, []).extend(
                found[label] for label in found if name in others or label in held_out
            )
    rows = []
    for name, own in results.items():
        f1, pieces, mixed = np.array(own).T
        figures = {"F1": f1.mean(), "Pieces": pieces[pieces > 0].mean(), "Mixed": mixed.sum() / pieces.sum()}
        rows.append({"Stream": name, "Happenings": len(own), **figures})
    print_table("Held out", rows)


if __name__ == "__main__":
    main()
