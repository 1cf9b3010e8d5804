"""A window's posts as claims, each read once."""

from collections.abc import Iterable, Sequence

import numpy as np

from newsburst.detection.window import Window
from newsburst.frames.posts.claim import Claim, lead_of, read_together
from newsburst.frames.posts.recall import recall
from newsburst.frames.posts.voters import evenly
from newsburst.frames.reading.reader import Reading, glance
from newsburst.kernels import Ints
from newsburst.model.posts import moment

TOLL_SOURCES, GLANCE = 300, 6
# The skimmer's chance that a post gives a figure, and its mean chance that a burst tells of a disaster.
MAY_COUNT, MAY_ALARM = 0.2, 0.25


class Claims:
    def __init__(self, window: Window) -> None:
        self._window, self._ids, self._authors = window, window.posts["id"], window.posts["author"]
        self._links = window.posts["link"]
        self._known: dict[int, Claim] = {}
        self._skimmed: dict[int, Reading] = {}
        self._glances: dict[int, tuple[float, float]] = {}

    def of(self, rows: Sequence[int] | Ints) -> list[Claim]:
        claims = [self._claim(int(row)) for row in rows]
        read_together(claims)
        return claims

    def are_alarming(self, groups: list[list[int]]) -> list[bool]:
        """Whether a glance at a few sources of each leaves it open that they tell of a disaster."""
        samples = [evenly(sources, GLANCE) for sources in groups]
        self._glance_at(row for rows in samples for row in rows)
        return [sum(self._glances[row][0] for row in rows) > MAY_ALARM * len(rows) for rows in samples]

    def skimmed(self, rows: Sequence[int]) -> list[Reading]:
        """Enough to tell a post's kind and place."""
        if unread := [row for row in rows if row not in self._skimmed]:
            texts = [lead_of(self._window.tokens.post(row)) for row in unread]
            self._skimmed.update(zip(unread, recall(texts, "skimmer"), strict=True))
        return [self._skimmed[row] for row in rows]

    def sources(self, rows: Ints) -> list[int]:
        """The rows that are no copies."""
        originals: list[int] = rows[self._window.originals[rows] == rows].tolist()
        return originals

    def counting(self, rows: Ints) -> list[Claim]:
        """Those that may give a toll, from a wide sample that favours the latest."""
        # An update may pass for a copy, when it changes nothing but the figure.
        copies = rows[self._window.originals[rows] != rows].tolist()
        sample = [*_mostly_late(self.sources(rows), TOLL_SOURCES), *_mostly_late(copies, TOLL_SOURCES // 2)]
        return self.of(self.with_figures(sorted(sample)))

    def with_figures(self, rows: list[int]) -> list[int]:
        """Those that, at a glance, may give a toll or a denial."""
        self._glance_at(rows)
        return [row for row in rows if self._glances[row][1] > MAY_COUNT]

    def _glance_at(self, rows: Iterable[int]) -> None:
        if unseen := [row for row in rows if row not in self._glances]:
            disaster, figure = glance(self._window.tokens, np.array(unseen))
            self._glances.update(
                zip(unseen, zip(disaster.tolist(), figure.tolist(), strict=True), strict=True)
            )

    def _claim(self, row: int) -> Claim:
        if row not in self._known:
            window = self._window
            time, text = moment(window.times[row]), lead_of(window.tokens.post(row))
            source = int(window.fingerprints[row])
            self._known[row] = Claim(self._ids[row], time, self._authors[row], text, source, self._links[row])
        return self._known[row]


def _mostly_late(rows: list[int], most: int) -> list[int]:
    late = most // 4
    return [*evenly(rows[:-late], most - late), *rows[-late:]]
