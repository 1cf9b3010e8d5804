"""Wording that marks a post as personal, a greeting, a remembrance, an advert or a report."""

import tomllib
from functools import cache
from pathlib import Path

from newsburst.detection.window import Window
from newsburst.kernels import Ints
from newsburst.text.lexicon import Lexicon

_LISTS = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
CUES = list(_LISTS)
PERSONAL, CALENDAR = (1 << CUES.index(name) for name in ("personal", "calendar"))


@cache
def _lexicon() -> Lexicon:
    return Lexicon({name: phrases.split(",") for name, phrases in _LISTS.items()})


def cue_masks(window: Window) -> Ints:
    """For each of the window's phrases, a bit for each of CUES."""
    return _lexicon().masks(window.phrases.keys)
