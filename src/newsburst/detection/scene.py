"""What passes between the stages of a preset."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from newsburst.background.anchors import Anchors
from newsburst.background.counts import CLUES, NAMED, Past
from newsburst.detection.cues import cue_masks
from newsburst.detection.phrases import phrases_by_post
from newsburst.detection.sparse import Rows
from newsburst.detection.window import Window
from newsburst.kernels import Floats, Ints

# Imagined plain uses, so that one capital does not make a name.
DOUBT = 2


@dataclass(frozen=True)
class Scene:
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
        window = self.window
        columns = np.where(window.is_content, np.arange(len(window.is_content), dtype=np.int32), np.int32(-1))
        return phrases_by_post(window.tokens.offsets, window.phrases.at[:1], columns, len(columns), False)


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


@dataclass(frozen=True)
class Verdicts:
    scores: Floats
    reasons: list[str | None]
    """Why each candidate is rejected; None for one that is kept."""
