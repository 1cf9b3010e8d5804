"""Wording that marks a post as personal, a greeting, a remembrance, an advert or a report."""

import tomllib
from functools import cache
from pathlib import Path

from newsburst.kernels import Hashes, Ints
from newsburst.text.lexicon import Lexicon

_LISTS = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
CUES = list(_LISTS)
BITS = {name: 1 << bit for bit, name in enumerate(CUES)}


@cache
def _lexicon() -> Lexicon:
    return Lexicon({name: phrases.split(",") for name, phrases in _LISTS.items()})


def cue_masks(keys: Hashes) -> Ints:
    """For each phrase, its BITS."""
    return _lexicon().masks(keys)
