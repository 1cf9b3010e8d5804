"""A window's posts as claims, each read once."""

from collections.abc import Sequence

import numpy as np

from newsburst.detection.window import Window
from newsburst.frames.posts.claim import Claim, lead_of
from newsburst.frames.posts.dossier import spread
from newsburst.frames.values.casualties import mentions_casualties
from newsburst.kernels import Ints
from newsburst.model.posts import moment

TOLL_SOURCES = 300


class Claims:
    def __init__(self, window: Window, earlier: "Claims | None" = None) -> None:
        """`earlier` is the last look's, which a sliding window overlaps."""
        self._window, self._ids, self._authors = window, window.posts["id"], window.posts["author"]
        self._earlier = earlier._known if earlier else {}
        self._known: dict[tuple[int, str], Claim] = {}

    def of(self, rows: Sequence[int] | Ints) -> list[Claim]:
        return [self._claim(int(row)) for row in rows]

    def sources(self, rows: Ints) -> list[int]:
        """The rows that are no copies."""
        originals: list[int] = rows[self._window.originals[rows] == rows].tolist()
        return originals

    def counting(self, rows: Ints) -> list[Claim]:
        """Those that may give a toll, from a wide sample that favours the latest."""
        # An update may pass for a copy, when it changes nothing but the figure.
        copies = rows[self._window.originals[rows] != rows].tolist()
        sample = [*_mostly_late(self.sources(rows), TOLL_SOURCES), *_mostly_late(copies, TOLL_SOURCES // 2)]
        return self.of([row for row in np.sort(sample).tolist() if mentions_casualties(self._text(row))])

    def _text(self, row: int) -> str:
        return lead_of(self._window.tokens.post(row))

    def _claim(self, row: int) -> Claim:
        window = self._window
        time, id = key = int(window.times[row]), self._ids[row]
        claim = self._known.get(key) or self._earlier.get(key)
        if claim is None:
            source = int(window.fingerprints[row])
            claim = Claim(id, moment(time), self._authors[row], self._text(row), source)
        self._known[key] = claim
        return claim


def _mostly_late(rows: list[int], most: int) -> list[int]:
    late = most // 4
    return [*spread(rows[:-late], most - late), *rows[-late:]]
