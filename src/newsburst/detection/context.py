"""What passes between the stages of a preset."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from newsburst.background.anchors import Anchors
from newsburst.background.counts import CLUES, NAMED, Past
from newsburst.detection.cues import cue_masks
from newsburst.detection.meanings import Meanings, meanings_of
from newsburst.detection.reports.news import news_in
from newsburst.detection.reports.selection import MOST_REPORTS, Reports, report_rows, strictness_of
from newsburst.detection.reports.sketches import sketches_of
from newsburst.detection.sparse import Rows, appended, shortened
from newsburst.detection.topic import are_settled, keywords_of
from newsburst.detection.window import Window
from newsburst.kernels import Floats, Ints

# Imagined plain uses, so that one capital does not make a name.
DOUBT = 2
LEAD = 30
LONE = "a lone report"
"""The reason of a candidate that waits for another report, and is never shown."""


@dataclass(frozen=True)
class WindowContext:
    """A window with what the background knows of it."""

    window: Window
    past: Past
    anchors: Anchors | None = None
    segments: Ints | None = None
    """For the paper's presets: the segment that starts at each token, or -1."""
    history: Past | None = None
    """For the paper's presets: the history of the window's distinct segments, in order of number."""

    def q(self, phrases: Ints) -> Floats:
        """Q(s): how often Wikipedia links a phrase, or else how often the stream capitalises or tags it."""
        window = self.window
        if self.anchors:
            return self.anchors.q(window.phrases.keys[phrases])
        counts = window.phrases.counts[phrases] + self.past.whole.values[phrases]
        is_content = window.is_content[window.phrases.at[0, window.phrases.firsts[phrases]]]
        q: Floats = counts[:, NAMED] / (counts[:, CLUES] + DOUBT) * is_content
        return q

    @cached_property
    def cues(self) -> Ints:
        return cue_masks(self.window.phrases.keys)

    @cached_property
    def words(self) -> Rows:
        """For each post, its content words, without its credit and boilerplate."""
        return self.window.content_words()

    @cached_property
    def leads(self) -> Rows:
        """Its first few. An article says there what happened, and goes on as any other does."""
        return shortened(self.words, LEAD)

    @cached_property
    def meanings(self) -> Meanings:
        return meanings_of(self.window, self.leads, self.past.whole)

    @cached_property
    def news(self) -> Floats:
        """For each post, how much it reads like news."""
        return news_in(self.window.tokens, self.window.phrases.at[0], self.meanings.word_vectors)

    @cached_property
    def strictness(self) -> float:
        return strictness_of(self.news)

    @cached_property
    def keywords(self) -> Ints:
        return keywords_of(self.window, self.leads)

    @cached_property
    def is_desk(self) -> bool:
        """Whether the window is outlets' reports of many things, among which a burst would only blur them."""
        return not (self.strictness or len(self.keywords)) and len(self.news) <= MOST_REPORTS

    @cached_property
    def is_one_topic(self) -> bool:
        """Whether it carries on a collection about one thing."""
        return are_settled(self.keywords, self.past.recent)

    @property
    def heeds_lone_reports(self) -> bool:
        return not (self.strictness or self.is_one_topic)

    @cached_property
    def reports(self) -> Reports:
        """No copies."""
        window, places = self.window, np.full(len(self.news), -1, np.int32)
        rows = report_rows(self.news, window.is_original & (self.words.sizes > 1))
        places[rows] = np.arange(len(rows))
        return Reports(rows, sketches_of(window, self.words, self.meanings, self.past.whole, rows), places)


@dataclass(frozen=True)
class Candidates:
    """A window's candidate events. Every array has one row for each."""

    segments: Rows
    """Phrases, strongest first."""
    posts: Rows
    """In time order."""
    observed: Ints
    expected: Floats
    features: dict[str, Floats]
    weights: Floats
    """By word: how much it says about what happened in this window."""

    def __len__(self) -> int:
        return len(self.observed)

    def __add__(self, more: "Candidates") -> "Candidates":
        return Candidates(
            appended(self.segments, more.segments),
            appended(self.posts, more.posts),
            np.append(self.observed, more.observed),
            np.append(self.expected, more.expected),
            {name: np.append(values, more.features[name]) for name, values in self.features.items()},
            self.weights,
        )


@dataclass(frozen=True)
class Verdicts:
    scores: Floats
    reasons: list[str | None]
    """Why each candidate is rejected; None for one that is kept."""


class Judged(NamedTuple):
    candidates: Candidates
    verdicts: Verdicts

    @property
    def kept(self) -> list[int]:
        return [candidate for candidate, reason in enumerate(self.verdicts.reasons) if reason is None]

    @property
    def lone(self) -> list[int]:
        return [candidate for candidate, reason in enumerate(self.verdicts.reasons) if reason == LONE]
