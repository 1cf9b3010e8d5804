"""Wording that marks a post as personal, a greeting, a remembrance, an advert or a report."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from newsburst.detection.window import Window
from newsburst.kernels import Bools, Bytes, Ints, kernel
from newsburst.text.lexicon import Lexicon

_LISTS = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
CUES = [*_LISTS, "past"]
BITS = {name: 1 << bit for bit, name in enumerate(CUES)}

# Endings of verbs in the past tense in English, Portuguese, Spanish and Russian, as their last bytes.
_PAST_ENDINGS = [ending.encode() for ending in ("ed", "ou", "aram", "ó", "aron", "ил", "ал", "ли")]
_ENDING_CODES = np.array([(int.from_bytes(ending), 256 ** len(ending) - 1) for ending in _PAST_ENDINGS])
SHORTEST_VERB = 5


@cache
def _lexicon() -> Lexicon:
    return Lexicon({name: phrases.split(",") for name, phrases in _LISTS.items()})


def cue_masks(window: Window) -> Ints:
    """For each of the window's phrases, its BITS."""
    masks, tokens = _lexicon().masks(window.phrases.keys), window.tokens
    firsts = window.phrases.firsts[: len(window.is_content)]
    is_past = _are_past(
        tokens.text, tokens.text_offsets, tokens.offsets, tokens.starts, tokens.ends, firsts, _ENDING_CODES
    )
    masks[: len(firsts)] |= (is_past & window.is_content) * BITS["past"]
    return masks


@kernel
def _are_past(
    text: Bytes, text_offsets: Ints, offsets: Ints, starts: Ints, ends: Ints, tokens: Ints, endings: Ints
) -> Bools:
    origins = np.empty(len(starts), np.int64)
    for post in range(len(offsets) - 1):
        origins[offsets[post] : offsets[post + 1]] = text_offsets[post]
    found = np.zeros(len(tokens), np.bool_)
    for place, token in enumerate(tokens):
        if ends[token] - starts[token] >= SHORTEST_VERB:
            tail = 0
            for byte in range(origins[token] + ends[token] - 4, origins[token] + ends[token]):
                tail = tail << 8 | text[byte]
            for ending in range(len(endings)):
                found[place] |= tail & endings[ending, 1] == endings[ending, 0]
    return found
