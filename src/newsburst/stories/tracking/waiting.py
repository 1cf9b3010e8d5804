"""Lone reports, which wait a few days for another of their happening."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set

import numpy as np
import polars as pl
from msgspec import Struct

from newsburst.detection.context import Judged, WindowContext
from newsburst.detection.reports.groups import LEAST_ALIKE
from newsburst.detection.reports.pairs import likely_pairs
from newsburst.detection.reports.sketches import SKETCH
from newsburst.detection.sparse import rows_of
from newsburst.detection.window import Window
from newsburst.frames.posts.claim import Claim, lead_of
from newsburst.frames.posts.recall import recall
from newsburst.frames.posts.tallies import are_elsewhere, marks_of
from newsburst.kernels import Bools, Ints
from newsburst.model.posts import POST_SCHEMA, moment
from newsburst.stories.tracking.groups import Group
from newsburst.stories.tracking.tracks import Key, keys_of

PATIENCE, MOST_WAITING = 4 * 86_400, 1000
COMPARED = 12
"""Of a candidate's posts."""


class Lone(Struct, array_like=True):
    id: str
    time: int
    """Microseconds since 1970."""
    text: str
    author: str | None
    link: str | None
    lang: str | None
    source: int
    sketch: bytes

    @property
    def claim(self) -> Claim:
        return Claim(self.id, moment(self.time), self.author, lead_of(self.text), self.source, self.link)


COLUMNS = {name: POST_SCHEMA[name] for name in Lone.__struct_fields__[:-2]} | {"source": pl.UInt64()}


class Waiting(Struct):
    reports: list[Lone] = []
    """The oldest first."""

    def holds(self, window: Window) -> Bools:
        """By post, whether it waits since an earlier look."""
        held = self._since(int(window.times[0]))
        is_held = np.zeros(len(window.times), np.bool_)
        if held:
            is_held[:] = [key in held for key in keys_of(window, np.arange(len(is_held)))]
        return is_held

    def partners(self, context: WindowContext, judged: Judged, placed: Set[int]) -> dict[int, list[Lone]]:
        """By candidate that is kept or lone, the reports of earlier windows that are most like it."""
        first = int(context.window.times[0])
        earlier = [one for one in self.reports if first - PATIENCE * 10**6 < one.time < first]
        candidates = [one for one in (*judged.kept, *judged.lone) if one not in placed]
        if not (earlier and candidates):
            return {}
        places = (context.reports.places[judged.candidates.posts.row(one)] for one in candidates)
        samples = rows_of([own[own >= 0][:: 1 + len(own) // COMPARED] for own in places], 0)
        if not len(samples.columns):
            return {}
        owners = np.repeat(np.arange(len(candidates)), samples.sizes)
        sketches = (
            b"".join(one.sketch for one in earlier) + context.reports.sketches[samples.columns].tobytes()
        )
        pairs, chances = likely_pairs(np.frombuffer(bytearray(sketches), SKETCH), len(earlier))
        likeness, others = np.zeros((len(earlier), len(candidates))), owners[pairs[:, 1] - len(earlier)]
        np.add.at(likeness, (pairs[:, 0], others), chances / samples.sizes[others])
        found: dict[int, list[Lone]] = {}
        for place in np.flatnonzero(likeness.max(axis=1) > LEAST_ALIKE).tolist():
            found.setdefault(candidates[likeness[place].argmax()], []).append(earlier[place])
        return found

    def renew(self, context: WindowContext, rows: Ints, joined: Collection[Lone]) -> None:
        """The window's lone `rows` take the place of what an overlapping one had of them."""
        window, gone = context.window, set(map(id, joined))
        first = int(window.times[0])
        staying = [
            one for one in self.reports if first - PATIENCE * 10**6 < one.time < first and id(one) not in gone
        ]
        if len(rows := rows[-MOST_WAITING:]):
            held, keys = self._since(first), keys_of(window, rows)
            new = _as_lone(context, rows[[key not in held for key in keys]])
            staying += (held.get(key) or next(new) for key in keys)
        self.reports = staying[-MOST_WAITING:]

    def forget(self, post_ids: Collection[str], authors: Collection[str]) -> None:
        self.reports = [one for one in self.reports if one.id not in post_ids and one.author not in authors]

    def expire(self, until: int) -> None:
        self.reports = [one for one in self.reports if one.time >= until]

    def _since(self, time: int) -> dict[Key, Lone]:
        return {(one.time, one.id): one for one in self.reports if one.time >= time}


def _as_lone(context: WindowContext, rows: Ints) -> Iterator[Lone]:
    window, reports = context.window, context.reports
    ids, *columns = (window.posts[name][rows].to_list() for name in ("id", "text", "author", "link", "lang"))
    sketches = (sketch.tobytes() for sketch in reports.sketches[reports.places[window.originals[rows]]])
    return map(Lone, ids, window.times[rows].tolist(), *columns, window.fingerprints[rows].tolist(), sketches)


def by_story(
    partners: dict[int, list[Lone]], judged: Judged, members: Ints, groups: Sequence[Group]
) -> dict[int, list[Lone]]:
    """They follow most of their candidate's posts, but never into a disaster at another place."""
    found: dict[int, list[Lone]] = {}
    for candidate, reports in partners.items():
        [(home, _)] = Counter(members[judged.candidates.posts.row(candidate)].tolist()).most_common(1)
        if home >= 0 and (tally := groups[home].tally):
            marks = marks_of(recall([lead_of(one.text) for one in reports], "skimmer"))
            reports = [one for one, own in zip(reports, marks, strict=True) if not are_elsewhere(own, tally)]
        if home >= 0 and reports:
            found.setdefault(home, []).extend(reports)
    return found


def table_of(reports: Sequence[Lone]) -> pl.DataFrame:
    return pl.DataFrame(
        [pl.Series(name, [getattr(one, name) for one in reports], kind) for name, kind in COLUMNS.items()]
    )
