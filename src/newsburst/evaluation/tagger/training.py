"""Training a whole tagger on labelled articles."""

import logging
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from newsburst.evaluation.tagger.chain import EPOCHS, fit_chain
from newsburst.evaluation.tagger.context import fit_context
from newsburst.evaluation.tagger.review import fit_review
from newsburst.frames.labels import CLASS_OF, CLASSES, SUBTYPES
from newsburst.frames.tagging.chain import KINDS, TRIGGER, find_candidates
from newsburst.frames.tagging.context import LITERAL, SUBTYPE, Bags
from newsburst.frames.tagging.decode import candidates
from newsburst.frames.tagging.model import Model
from newsburst.frames.tagging.review import Network
from newsburst.frames.tagging.weights import Weights
from newsburst.frames.tagging.words import Spans, Words, split_words
from newsburst.kernels import Ints
from newsburst.model.errors import NewsburstError
from newsburst.sources.article import Article

FOLDS = 4


def train(
    articles: Sequence[Article], lang: str, related: Sequence[Article] = (), negatives: Sequence[str] = ()
) -> Model:
    """Learn from articles; one without a trigger is an example of no disaster, and a repeat counts again.

    `related` articles, of a kindred language or with rougher labels, are learnt from first and then left.
    `negatives` teach only which triggers are figurative, so any number of them may be given.
    """
    _check_subtypes(articles)
    articles = sorted(articles, key=lambda article: (article.text, article.id))
    chain, subtypes = _first_stage(articles, related)
    literal = _literal([*related, *articles], negatives, chain)
    return Model(lang, chain, subtypes, literal, _review(articles, related))


def labelled_words(articles: Sequence[Article]) -> tuple[Words, Spans, Ints]:
    """The words, the spans over them and their subtypes. Of spans that overlap, the earlier kind stays."""
    words = split_words([article.text for article in articles])
    taken = np.zeros(len(words.starts), np.bool_)
    starts, ends, rows = words.starts.tolist(), words.ends.tolist(), []
    for number, article in enumerate(articles):
        low, high = words.offsets[number : number + 2].tolist()
        for span in sorted(article.spans, key=lambda span: (_kind(span.label), span.start, -span.end)):
            first, last = (
                bisect_right(ends, span.start, low, high),
                bisect_left(starts, span.end, low, high) - 1,
            )
            if first <= last and not taken[first : last + 1].any():
                taken[first : last + 1] = True
                subtype = SUBTYPES.index(span.type) if span.type in SUBTYPES else -1
                rows.append((number, first, last, _kind(span.label), subtype))
    *columns, subtypes = np.array(rows, np.int64).reshape(-1, 5).T.copy()
    return words, Spans(*columns), subtypes


def _check_subtypes(articles: Sequence[Article]) -> None:
    subtypes = [span.type for article in articles for span in article.spans if span.label in CLASSES]
    unknown = [subtype for subtype in subtypes if subtype not in CLASS_OF]
    if len(unknown) == len(subtypes):
        raise NewsburstError(
            f"No span is a trigger to learn from: label them {' or '.join(CLASSES)}, with a type such as FLOODS."
        )
    if unknown:
        logging.getLogger("newsburst").warning(
            "%d trigger(s) have no EDNIL subtype, such as %r; their type is not learnt.",
            len(unknown),
            unknown[0],
        )


def _kind(label: str) -> int:
    return TRIGGER if label in CLASSES else KINDS.index(label if label in KINDS else "OTHER")


def _first_stage(articles: Sequence[Article], related: Sequence[Article]) -> tuple[Weights, Weights]:
    words, spans, subtypes = labelled_words([*articles, *related])
    random = np.random.default_rng(0)
    orders = [
        random.permutation(len(articles) + len(related) * (epoch < EPOCHS // 2)) for epoch in range(EPOCHS)
    ]
    typed = subtypes >= 0
    bags = SUBTYPE.features(words, spans.select(typed))
    return fit_chain(words, spans, orders), fit_context(bags, subtypes[typed], len(SUBTYPES))


def _review(articles: Sequence[Article], related: Sequence[Article]) -> Network:
    """The review must see the chain's real mistakes, so it learns from articles that a chain has not seen."""
    clues, right = [], []
    for fold in range(FOLDS):
        seen = [article for article in articles if zlib.crc32(article.text.encode()) % FOLDS != fold]
        unseen = {a.text: a for a in articles if zlib.crc32(a.text.encode()) % FOLDS == fold}
        words, spans, _ = labelled_words(list(unseen.values()))
        found = candidates(words, *_first_stage(seen, related))
        truth = set(zip(*spans, strict=True))
        clues.append(found.clues)
        right += [span in truth for span in zip(*found.spans, strict=True)]
    return fit_review(np.vstack(clues), np.array(right))


def _literal(articles: Sequence[Article], negatives: Sequence[str], chain: Weights) -> Weights:
    """Labelled triggers, against whatever the chain takes for one in texts that report no disaster."""
    words, spans, _ = labelled_words(articles)
    literal = LITERAL.features(words, spans.select(spans.kind == TRIGGER))
    calm = [article.text for article in articles if not any(span.label in CLASSES for span in article.spans)]
    words = split_words([*calm, *negatives])
    spans, _ = find_candidates(words, chain)
    figurative = LITERAL.features(words, spans.select(spans.kind == TRIGGER))
    bags = Bags(
        np.append(literal.offsets, figurative.offsets[1:] + literal.offsets[-1]),
        np.append(literal.keys, figurative.keys),
        np.append(literal.values, figurative.values),
    )
    return fit_context(bags, np.repeat([1, 0], [len(literal.offsets) - 1, len(figurative.offsets) - 1]), 2)
