"""How a tracker works."""

from dataclasses import dataclass, field

from newsburst.stories.tracking.judge import Judge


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
