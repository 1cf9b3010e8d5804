"""How the labellers treated a candidate's first and last words when they met them in training.

Some habits turn on the whole text: "rain" is a trigger in an article on floods, but not in one on a crash.
"""

import numpy as np

from newsburst.frames.tagging.chain import REPORTED
from newsburst.frames.tagging.features import compile_templates, key_at
from newsburst.frames.tagging.weights import STEP, Weights
from newsburst.frames.tagging.words import Spans, TaggerWords
from newsburst.kernels import Floats, Ints, kernel

OWN = ("STEM", "KIN", "TOPIC,KIN")
"""Their rates are set against that of all words."""
WITHIN_STEM = ("TOPIC,STEM", "WORD", "WORD-1,STEM", "STEM,WORD+1", "STEM,SEEN")
"""Theirs are set against their stem's."""
_TABLE = compile_templates([*OWN, *WITHIN_STEM])

# A row has the log odds of opening, closing and lying in a span of each kind, then the log of its uses.
OPENING, CLOSING, WITHIN, USES = range(0, 4 * REPORTED, REPORTED)
PRECEDENT_CLUES = 2 * 3 * len(_TABLE)


def precedent_keys(words: TaggerWords, texts: Ints, chosen: Ints) -> Ints:
    """A row for each chosen word, and a column for each template."""
    return _keys(words.traits, words.offsets, texts, chosen, _TABLE)


def precedent_clues(words: TaggerWords, spans: Spans, precedents: Weights) -> Floats:
    firsts, lasts = (
        precedents.index[precedent_keys(words, spans.text, at)] for at in (spans.first, spans.last)
    )
    return _clues(firsts, lasts, spans.kind, precedents.rows)


@kernel
def _keys(traits: Ints, offsets: Ints, texts: Ints, chosen: Ints, templates: Ints) -> Ints:
    keys = np.empty((len(chosen), len(templates)), np.uint32)
    for at in range(len(chosen)):
        base, end = offsets[texts[at]], offsets[texts[at] + 1]
        for template in range(len(templates)):
            keys[at, template] = key_at(traits, chosen[at], base, end, templates, template)
    return keys


@kernel
def _clues(firsts: Ints, lasts: Ints, kinds: Ints, rows: Ints) -> Floats:
    clues = np.empty((len(kinds), PRECEDENT_CLUES), np.float32)
    for span, kind in enumerate(kinds):
        for template in range(firsts.shape[1]):
            first, last, at = firsts[span, template], lasts[span, template], 6 * template
            clues[span, at], clues[span, at + 1] = rows[first, OPENING + kind], rows[last, CLOSING + kind]
            clues[span, at + 2], clues[span, at + 3] = rows[first, WITHIN + kind], rows[last, WITHIN + kind]
            clues[span, at + 4], clues[span, at + 5] = rows[first, USES], rows[last, USES]
    clues *= np.float32(STEP)
    return clues
