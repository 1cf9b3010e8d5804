"""Examples as arrays: the reader's inputs, and the answers wanted for each text and word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsburst.frames.reading.inputs import Inputs, first_words, inputs_of
from newsburst.frames.reading.scheme import KINDS
from newsburst.text.tokens import tokenise
from training.reader.examples import STATUS_CODES, Example

IGNORED = -100
_ROLES = " tpwcdime"


class Lessons(NamedTuple):
    inputs: Inputs
    of_texts: np.ndarray
    """Status and kind."""
    of_words: np.ndarray
    """Role, amount and scope."""


def lessons_of(examples: Sequence[Example]) -> Lessons:
    tokens, posts = tokenise([example.text for example in examples]), np.arange(len(examples))
    inputs, chosen = inputs_of(tokens, posts), first_words(tokens.offsets, posts)[1]
    starts, ends = tokens.extents(chosen)
    of_words = np.full((len(chosen), 3), IGNORED)
    of_words[:, 0] = 0
    marks = []
    for example, at in zip(examples, tokens.text_offsets.tolist(), strict=False):
        for words, mark in example.pieces:
            start, at = at, at + len(words.encode())
            if mark:
                marks.append((start, at, mark))
    firsts = ends.searchsorted([start for start, _, _ in marks], side="right")
    stops = starts.searchsorted([end for _, end, _ in marks])
    for first, stop, (_, _, mark) in zip(firsts, stops, marks, strict=True):
        of_words[first:stop] = _answers(mark)
    of_texts = [(STATUS_CODES.index(e.status), KINDS.index(e.kind) if e.kind else IGNORED) for e in examples]
    return Lessons(inputs, np.array(of_texts), of_words)


def _answers(mark: str) -> tuple[int, int, int]:
    if mark[0] not in "dime":
        return _ROLES.index(mark), IGNORED, IGNORED
    amount, scope = (sum(1 + signs.find(sign) for sign in mark[1:]) for signs in ("12~", "=+<^"))
    return _ROLES.index(mark[0]), amount, scope
