"""A window's posts as claims, each read once."""

from collections.abc import Sequence

import numpy as np

from newsburst.detection.sparse import rows_of
from newsburst.detection.window import Window
from newsburst.frames.posts.claim import Claim, lead_of, read_together
from newsburst.frames.posts.seats import spread
from newsburst.frames.reading.reader import Reading, glance, read
from newsburst.kernels import Ints
from newsburst.model.posts import moment

TOLL_SOURCES, GLANCE = 300, 6
# The skimmer's chance that a post gives a figure, and its mean chance that a burst tells of a disaster.
MAY_COUNT, MAY_ALARM = 0.2, 0.25


class Claims:
    def __init__(self, window: Window, earlier: "Claims | None" = None) -> None:
        """`earlier` is the last look's, which a sliding window overlaps."""
        self._window, self._ids, self._authors = window, window.posts["id"], window.posts["author"]
        self._links = window.posts["link"]
        self._earlier = earlier._known if earlier else {}
        self._known: dict[tuple[int, str], Claim] = {}

    def of(self, rows: Sequence[int] | Ints) -> list[Claim]:
        claims = [self._claim(int(row)) for row in rows]
        read_together(claims)
        return claims

    def are_alarming(self, groups: list[list[int]]) -> list[bool]:
        """Whether a glance at a few sources of each leaves it open that they tell of a disaster."""
        if not groups:
            return []
        samples = rows_of([np.array(spread(sources, GLANCE), np.int32) for sources in groups], 0)
        owners = np.repeat(np.arange(len(groups)), samples.sizes)
        sums = np.bincount(owners, glance(self._window.tokens, samples.columns).disaster, len(groups))
        return list(sums > MAY_ALARM * samples.sizes)

    def skimmed(self, rows: Sequence[int] | Ints) -> list[Reading]:
        """Enough to tell a post's kind and place."""
        return read([lead_of(self._window.tokens.post(int(row))) for row in rows], "skimmer")

    def sources(self, rows: Ints) -> list[int]:
        """The rows that are no copies."""
        originals: list[int] = rows[self._window.originals[rows] == rows].tolist()
        return originals

    def counting(self, rows: Ints) -> list[Claim]:
        """Those that may give a toll, from a wide sample that favours the latest."""
        # An update may pass for a copy, when it changes nothing but the figure.
        copies = rows[self._window.originals[rows] != rows].tolist()
        sample = [*_mostly_late(self.sources(rows), TOLL_SOURCES), *_mostly_late(copies, TOLL_SOURCES // 2)]
        return self.of(self.with_figures(np.sort(sample)))

    def with_figures(self, rows: Ints) -> Ints:
        """Those that, at a glance, may give a toll or a denial."""
        return rows[glance(self._window.tokens, rows).figure > MAY_COUNT]

    def _claim(self, row: int) -> Claim:
        window = self._window
        time, id = key = int(window.times[row]), self._ids[row]
        claim = self._known.get(key) or self._earlier.get(key)
        if claim is None:
            source = int(window.fingerprints[row])
            text = lead_of(window.tokens.post(row))
            claim = Claim(id, moment(time), self._authors[row], text, source, self._links[row])
        self._known[key] = claim
        return claim


def _mostly_late(rows: list[int], most: int) -> list[int]:
    late = most // 4
    return [*spread(rows[:-late], most - late), *rows[-late:]]
