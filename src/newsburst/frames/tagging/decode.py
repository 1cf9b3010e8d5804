"""From words to spans: candidates, their subtypes, a review, then the best that do not overlap."""

from typing import NamedTuple

import numpy as np

from newsburst.frames.labels import SUBTYPES
from newsburst.frames.tagging.chain import KINDS, TRIGGER, find_candidates
from newsburst.frames.tagging.context import LITERAL, SUBTYPE, softmax
from newsburst.frames.tagging.kin import Kinship
from newsburst.frames.tagging.model import Model
from newsburst.frames.tagging.review import gather_clues, reviewed_odds
from newsburst.frames.tagging.weights import Weights
from newsburst.frames.tagging.words import Spans, TaggerWords, Trait
from newsburst.kernels import Bools, Floats, Ints, kernel

# F1 is highest when a span is reported from a probability of about half the F1 itself.
LIKELY_TRIGGER, LIKELY_ARGUMENT = 0.38, 0.28
ONLY_TRIGGER = 0.12
"""Enough for a text's best trigger, since without one its whole frame is lost."""
AGREEMENT = 1.5
"""How hard a trigger's subtype is pulled towards those of the text's other triggers."""
DISASTER, WITH_CASUALTIES, WHEN_WEAK = 0.55, 0.25, 0.9
"""A text reports a disaster if one of its triggers is this surely literal."""
FIGURATIVE = 0.1
"""A trigger that is less surely literal than this is dropped from any text."""
_CASUALTIES = KINDS.index("CASUALTIES")
_FIRE, _FOREST_FIRE = SUBTYPES.index("FIRE"), SUBTYPES.index("FOREST_FIRE")


class CandidateSpans(NamedTuple):
    spans: Spans
    subtypes: Ints
    """-1 for an argument."""
    clues: Floats


def candidates(
    words: TaggerWords, kinship: Kinship, chain: Weights, subtype_weights: Weights, precedents: Weights
) -> CandidateSpans:
    spans, probabilities = find_candidates(words, chain)
    kinship.mark(words, np.concatenate([spans.first, spans.last]))
    is_trigger = spans.kind == TRIGGER
    triggers = spans.select(is_trigger)
    alone = softmax(SUBTYPE.scores(words, triggers, subtype_weights))
    topic, together = _agree(alone, probabilities[is_trigger].astype(np.float32), triggers.text)
    subtypes = np.full(len(is_trigger), -1)
    subtypes[is_trigger] = together.argmax(axis=1)
    sureness = np.column_stack([alone.max(axis=1), together.max(axis=1), (alone * topic).sum(axis=1)])
    mark_topics(words, triggers.text, subtypes[is_trigger], probabilities[is_trigger])
    return CandidateSpans(spans, subtypes, gather_clues(words, spans, probabilities, sureness, precedents))


def mark_topics(words: TaggerWords, texts: Ints, subtypes: Ints, probabilities: Floats) -> None:
    """Give each word the subtype that its text's triggers have most."""
    sizes = np.diff(words.offsets)
    votes = np.bincount(texts * len(SUBTYPES) + subtypes, probabilities, len(sizes) * len(SUBTYPES))
    words.traits[:, Trait.TOPIC] = np.repeat(votes.reshape(-1, len(SUBTYPES)).argmax(axis=1), sizes)


def _agree(alone: Floats, probabilities: Floats, texts: Ints) -> tuple[Floats, Floats]:
    """For each trigger, the subtypes of its whole text, and its own when pulled towards those."""
    opens = np.diff(texts, prepend=-1) > 0
    firsts, owners = np.flatnonzero(opens), np.cumsum(opens) - 1
    # Once a text has named a forest fire, it calls it just a fire.
    wild = np.maximum.reduceat(alone[:, _FOREST_FIRE], firsts)[owners] > 0.75
    alone[wild, _FOREST_FIRE] += alone[wild, _FIRE]
    alone[wild, _FIRE] = 0
    # A vague word such as "incident" has little say, and may mean anything.
    sure = alone.max(axis=1, keepdims=True)
    votes = np.add.reduceat(alone * sure**2 * probabilities[:, None], firsts)
    topic = (votes / votes.sum(axis=1, keepdims=True))[owners]
    together = (alone + 0.2 * (1 - sure)) * (topic + 0.02) ** AGREEMENT
    return topic, together / together.sum(axis=1, keepdims=True)


def decode(words: TaggerWords, model: Model, gate: bool) -> tuple[Spans, Ints]:
    """The spans in text order, and their subtypes. With `gate`, none from a text that reports no disaster."""
    spans, subtypes, clues = candidates(words, model.kinship, model.chain, model.subtypes, model.precedents)
    odds = reviewed_odds(clues, *model.review)
    probabilities = odds / (1 + odds)
    order = np.argsort(-probabilities, kind="stable")
    likely = probabilities >= np.where(spans.kind == TRIGGER, LIKELY_TRIGGER, LIKELY_ARGUMENT)
    triggers = order[(spans.kind[order] == TRIGGER) & (probabilities[order] >= ONLY_TRIGGER)]
    likely[triggers[np.unique(spans.text[triggers], return_index=True)[1]]] = True
    order = order[likely[order]]
    chosen = _apart(spans.first, spans.last, order, len(words.starts))
    if gate:
        triggers = np.flatnonzero(chosen & (spans.kind == TRIGGER))
        literal = softmax(LITERAL.scores(words, spans.select(triggers), model.literal))[:, 1]
        chosen[triggers[literal < FIGURATIVE]] = False
        hurt = _texts_with(chosen & (spans.kind == _CASUALTIES), spans, words)[spans.text[triggers]]
        weak = probabilities[triggers] < LIKELY_TRIGGER
        sure = literal >= np.where(hurt, WITH_CASUALTIES, np.where(weak, WHEN_WEAK, DISASTER))
        chosen &= _texts_with(triggers[sure], spans, words)[spans.text]
    return spans.select(chosen), subtypes[chosen]


def _texts_with(chosen: Bools | Ints, spans: Spans, words: TaggerWords) -> Bools:
    return np.bincount(spans.text[chosen], minlength=len(words.offsets)) > 0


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
