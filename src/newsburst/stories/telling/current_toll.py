"""Keeping a disaster's headline true to its frame: no overtaken toll, and no warning once it has struck."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from msgspec.structs import replace

from newsburst.detection.context import WindowContext
from newsburst.detection.describe import evidence_of
from newsburst.detection.evidence import MOST_EVIDENCE, shortlists_of
from newsburst.detection.headlines.choice import rate
from newsburst.detection.sparse import rows_of
from newsburst.frames.posts.recall import recall
from newsburst.frames.posts.tolls import casualties_of, history
from newsburst.frames.reading.figures import Figure, figures_of
from newsburst.frames.reading.reader import Reading
from newsburst.frames.values.counts import vague_limit
from newsburst.kernels import Floats, Ints
from newsburst.model.event import Event
from newsburst.model.frame import Casualties, Frame, Report

# The missing are found and the displaced go home, so only these show by their size that they are old.
RISING = ("dead", "injured")
# What a sentence is still worth if one later report has a higher toll, if it does not report the disaster,
# as a warning or an appeal does not, and if it leaves out the dead.
DOUBTED, UNREPORTED, TOLL_LEFT_OUT = 0.3, 0.4, 0.65
BEFORE_DEATHS = 0.5
LATEST, MOST_READ = 8, 200


class TollCheck:
    """Judges sentences in the light of one frame."""

    def __init__(self, frame: Frame | None) -> None:
        self._tolls = frame.casualties if frame and frame.status == "reported" else None
        self._fitnesses: dict[tuple[str, str | None], float] = {}

    def best(self, worth: Floats, text_of: Callable[[int], str], lang: str | None) -> int | None:
        """The sentence worth most, if any is. Only those that can win are read."""
        if not self._tolls:
            return int(worth.argmax()) if worth.any() else None
        best, most = None, 0.0
        for at in np.argsort(-worth, kind="stable")[:MOST_READ].tolist():
            if most >= worth[at]:
                break
            if (key := (text_of(at), lang)) not in self._fitnesses:
                self._fitnesses[key] = self._fitness(*key, self._tolls)
            if (left := worth[at] * self._fitnesses[key]) > most:
                best, most = at, left
        return best

    def timeliness(self, times: Ints) -> Floats:
        """What posts of these microseconds are worth. One from before any death was known understates it."""
        deaths = (one.time.timestamp() for one in self._reports if one.kind == "dead" and one.time)
        return np.where(times < min(deaths, default=-np.inf) * 1e6 - 1, BEFORE_DEATHS, 1)

    def of(self, text: str, lang: str | None) -> float:
        """1 unless it gives a toll that is overtaken."""
        [reading] = recall([text])
        return self._of(reading, figures_of(reading, lang))

    def _fitness(self, text: str, lang: str | None, tolls: Casualties) -> float:
        [reading] = recall([text])
        figures = figures_of(reading, lang)
        lacks_toll = tolls.dead and not any(one.kind == "dead" and one.count == tolls.dead for one in figures)
        return (
            self._of(reading, figures)
            * max(reading.statuses.reported, UNREPORTED)
            * (TOLL_LEFT_OUT if lacks_toll else 1)
        )

    def _of(self, reading: Reading, figures: list[Figure]) -> float:
        return min((self._standing(figure, reading) for figure in figures), default=1)

    def _standing(self, figure: Figure, reading: Reading) -> float:
        standing = getattr(self._tolls, figure.kind, None)
        if figure.kind not in RISING or figure.is_implied or standing is None:
            return 1
        if figure.count is None:
            return float(standing < vague_limit(reading.passage, figure.first))
        if figure.count < standing or figure.count in (replaced := self._stood[figure.kind] - {standing}):
            return 0
        counts = [report.count for report in self._reports if report.kind == figure.kind]
        return DOUBTED if counts and counts[-1] > figure.count and counts[-1] not in replaced else 1

    @property
    def _reports(self) -> list[Report]:
        return self._tolls.reports if self._tolls else []

    @cached_property
    def _stood(self) -> dict[str, set[int]]:
        return {kind: {report.count for report in history(self._reports, kind)} for kind in RISING}


def with_current_toll(event: Event, context: WindowContext) -> Event:
    """Under another headline if its own posts have overtaken the toll in this one."""
    if not (event.frame and event.frame.casualties.reports):
        return event
    own = set(event.post_ids)
    tolls = casualties_of([report for report in event.frame.casualties.reports if report.post_id in own])
    check = TollCheck(replace(event.frame, casualties=tolls))
    if not tolls.reports or check.of(event.headline, event.lang) == 1:
        return event
    window, ids = context.window, context.window.posts["id"]
    group = rows_of([np.flatnonzero(ids.is_in(event.post_ids).to_numpy())], len(ids))
    # The typical posts of a busy day may all be from before its last toll.
    latest = ids.is_in([report.post_id for report in tolls.reports[-LATEST:]]).to_numpy()
    typical = shortlists_of(context.words, context.meanings.rarity, group, window.originals).columns
    shortlist = rows_of([np.union1d(typical, np.flatnonzero(latest))], len(ids))
    sentences, _, chances = rate(window, context.meanings.word_vectors, shortlist)
    best = check.best(chances, partial(sentences.text, window.tokens), event.lang)
    if best is None:
        return event
    [post], (first, *others) = evidence_of(window, sentences.posts[[best]]), event.evidence
    evidence = event.evidence if post in event.evidence else [first, post, *others][:MOST_EVIDENCE]
    return replace(
        event, headline=sentences.text(window.tokens, best), headline_post_id=post.id, evidence=evidence
    )
