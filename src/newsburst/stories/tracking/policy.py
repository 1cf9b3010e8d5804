"""What a tracker is given: how to work, and each window's findings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from newsburst.detection.context import Judged, WindowContext
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.tracking.judge import Judge


class Findings(NamedTuple):
    """What the stages that need no state make of a window."""

    context: WindowContext
    judged: Judged | None
    wording: Wording


@dataclass(frozen=True)
class Policy:
    frames: bool = True
    """Whether to show frames. Types and places are read either way, since stories depend on them."""
    reshapes: bool = True
    """Whether candidates are cut, joined and pruned. Those of a paper's preset stay as the paper has them."""
    slides: bool = False
    """Whether windows overlap. They are then short, so a story's bursts in one make one event."""
    keep_rejected: bool = False
    judge: Judge = field(default_factory=Judge)
