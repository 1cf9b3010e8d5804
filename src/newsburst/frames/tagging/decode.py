"""From words to the spans to report: candidates, their subtypes, a review, then the best that do not overlap."""

from typing import NamedTuple

import numpy as np

from newsburst.frames.tagging.chain import TRIGGER, find_candidates
from newsburst.frames.tagging.context import LITERAL, SUBTYPE, softmax
from newsburst.frames.tagging.model import Model
from newsburst.frames.tagging.review import gather_clues, reviewed_odds
from newsburst.frames.tagging.weights import Weights
from newsburst.frames.tagging.words import Spans, Words
from newsburst.kernels import Bools, Floats, Ints, kernel

# F1 is highest when a span is reported from a probability of about half the F1 itself.
LIKELY_TRIGGER, LIKELY_ARGUMENT = 0.38, 0.3
AGREEMENT = 1.5
"""How hard a trigger's subtype is pulled towards those of the text's other triggers."""
DISASTER, FIGURATIVE = 0.6, 0.1
"""A text reports a disaster if one trigger is this surely literal; one this unlikely to be is dropped."""


class Candidates(NamedTuple):
    spans: Spans
    subtypes: Ints
    """-1 for an argument."""
    clues: Floats


def candidates(words: Words, chain: Weights, subtype_weights: Weights) -> Candidates:
    spans, probabilities = find_candidates(words, chain)
    is_trigger = spans.kind == TRIGGER
    triggers = spans.select(is_trigger)
    scores = SUBTYPE.scores(words, triggers, subtype_weights)
    alone = softmax(scores)
    opens = np.diff(triggers.text, prepend=-1) > 0
    votes = np.add.reduceat(alone * probabilities[is_trigger, None], np.flatnonzero(opens))
    topic = (votes / votes.sum(axis=1, keepdims=True)).astype(np.float32)[np.cumsum(opens) - 1]
    together = softmax(scores + AGREEMENT * np.log(topic + 0.02))
    subtypes = np.full(len(is_trigger), -1)
    subtypes[is_trigger] = together.argmax(axis=1)
    sureness = np.column_stack([alone.max(axis=1), together.max(axis=1), (alone * topic).sum(axis=1)])
    return Candidates(spans, subtypes, gather_clues(words, spans, probabilities, sureness))


def decode(words: Words, model: Model, gate: bool) -> tuple[Spans, Ints]:
    """The spans in text order, and their subtypes. With `gate`, none from a text that reports no disaster."""
    spans, subtypes, clues = candidates(words, model.chain, model.subtypes)
    odds = reviewed_odds(clues, *model.review)
    probabilities = odds / (1 + odds)
    likely = np.flatnonzero(probabilities >= np.where(spans.kind == TRIGGER, LIKELY_TRIGGER, LIKELY_ARGUMENT))
    order = likely[np.argsort(-probabilities[likely], kind="stable")]
    chosen = _apart(spans.first, spans.last, order, len(words.starts))
    if gate:
        triggers = np.flatnonzero(chosen & (spans.kind == TRIGGER))
        literal = softmax(LITERAL.scores(words, spans.select(triggers), model.literal))[:, 1]
        chosen[triggers[literal < FIGURATIVE]] = False
        chosen &= np.isin(spans.text, spans.text[triggers[literal >= DISASTER]])
    return spans.select(chosen), subtypes[chosen]


@kernel
def _apart(firsts: Ints, lasts: Ints, order: Ints, n_words: int) -> Bools:
    chosen, taken = np.zeros(len(firsts), np.bool_), np.zeros(n_words, np.bool_)
    for span in order:
        free = True
        for word in range(firsts[span], lasts[span] + 1):
            free = free and not taken[word]
        if free:
            chosen[span] = True
            for word in range(firsts[span], lasts[span] + 1):
                taken[word] = True
    return chosen
