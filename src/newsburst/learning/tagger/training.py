"""Training a whole tagger on labelled articles."""

import logging
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsburst.frames.labels import CLASS_OF, CLASSES, SUBTYPES
from newsburst.frames.tagging.chain import KINDS, TRIGGER, find_candidates
from newsburst.frames.tagging.context import LITERAL, SUBTYPE, Bags
from newsburst.frames.tagging.decode import candidates, mark_topics
from newsburst.frames.tagging.kin import Kinship
from newsburst.frames.tagging.model import Model
from newsburst.frames.tagging.review import ReviewNetwork
from newsburst.frames.tagging.weights import Weights
from newsburst.frames.tagging.words import Spans, TaggerWords, split_words
from newsburst.kernels import Ints
from newsburst.learning.tagger.chain import fit_chain
from newsburst.learning.tagger.context import fit_context
from newsburst.learning.tagger.kin import fit_kinship
from newsburst.learning.tagger.precedents import fit_precedents
from newsburst.learning.tagger.review import fit_review
from newsburst.model.errors import NewsburstError
from newsburst.sources.article import NewsArticle

FOLDS = 4


class Unlabelled(NamedTuple):
    """Texts known only to report a disaster, or none. They teach which triggers are figurative."""

    grave: Sequence[str] = ()
    calm: Sequence[str] = ()


def train(articles: Sequence[NewsArticle], lang: str, texts: Unlabelled | None = None) -> Model:
    """Learn from articles. One without a trigger is an example of no disaster, and a repeat counts again."""
    _check_subtypes(articles)
    articles = sorted(articles, key=lambda article: (article.text, article.id))
    kinship = fit_kinship([article.text for article in articles])
    chain, subtypes, precedents = _first_stage(articles, kinship)
    literal = _literal(articles, texts or Unlabelled(), chain)
    return Model(lang, kinship, chain, subtypes, precedents, literal, _review(articles, kinship))


def labelled_words(articles: Sequence[NewsArticle]) -> tuple[TaggerWords, Spans, Ints]:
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


def _check_subtypes(articles: Sequence[NewsArticle]) -> None:
    subtypes = [span.type for article in articles for span in article.spans if span.label in CLASSES]
    unknown = [subtype for subtype in subtypes if subtype not in CLASS_OF]
    if len(unknown) == len(subtypes):
        raise NewsburstError(
            f"No trigger is labelled; each needs {' or '.join(CLASSES)} and a type such as FLOODS."
        )
    if unknown:
        logging.getLogger("newsburst").warning(
            "%d trigger(s) have no EDNIL subtype, such as %r; their type is not learnt.",
            len(unknown),
            unknown[0],
        )


def _kind(label: str) -> int:
    return TRIGGER if label in CLASSES else KINDS.index(label if label in KINDS else "OTHER")


def _first_stage(articles: Sequence[NewsArticle], kinship: Kinship) -> tuple[Weights, Weights, Weights]:
    words, spans, subtypes = labelled_words(articles)
    triggers, subtypes = spans.select(subtypes >= 0), subtypes[subtypes >= 0]
    kinship.mark(words, np.arange(len(words.starts)))
    mark_topics(words, triggers.text, subtypes, np.ones(len(subtypes)))
    bags = SUBTYPE.features(words, triggers)
    return fit_chain(words, spans), fit_context(bags, subtypes, len(SUBTYPES)), fit_precedents(words, spans)


def _review(articles: Sequence[NewsArticle], kinship: Kinship) -> ReviewNetwork:
    """The review must see the chain's real mistakes, so it learns from articles that a chain has not seen."""
    clues, right = [], []
    for fold in range(FOLDS):
        seen = [article for article in articles if zlib.crc32(article.text.encode()) % FOLDS != fold]
        unseen = [article for article in articles if zlib.crc32(article.text.encode()) % FOLDS == fold]
        words, spans, _ = labelled_words(unseen)
        found = candidates(words, kinship, *_first_stage(seen, kinship))
        truth = set(zip(*spans, strict=True))
        clues.append(found.clues)
        right += [span in truth for span in zip(*found.spans, strict=True)]
    texts = [article.text for article in articles]
    return fit_review(np.vstack(clues), np.array(right), sum(map(len, texts)) / sum(map(len, set(texts))))


def _literal(articles: Sequence[NewsArticle], unlabelled: Unlabelled, chain: Weights) -> Weights:
    """Real triggers, against whatever the chain might take for one in texts that report no disaster."""

    def suspects(texts: Sequence[str], least: float) -> Bags:
        words = split_words(texts)
        spans, probabilities = find_candidates(words, chain)
        return LITERAL.features(words, spans.select((spans.kind == TRIGGER) & (probabilities > least)))

    words, spans, _ = labelled_words(articles)
    calm = [article.text for article in articles if not any(span.label in CLASSES for span in article.spans)]
    # Any word at all, so that a text's subject counts against a suspect that was never seen.
    plain = split_words(calm)
    chosen = np.arange(0, len(plain.starts), 7)
    owners = np.searchsorted(plain.offsets, chosen, "right") - 1
    parts = (
        LITERAL.features(words, spans.select(spans.kind == TRIGGER)),
        suspects(unlabelled.grave, 0.3),
        suspects([*calm, *unlabelled.calm], 0),
        LITERAL.features(plain, Spans(owners, chosen, chosen, np.zeros_like(chosen))),
    )
    sizes = np.concatenate([[0], *(np.diff(part.offsets) for part in parts)])
    keys, values = np.hstack([part.keys for part in parts]), np.hstack([part.values for part in parts])
    answers = np.repeat([1, 1, 0, 0], [len(part.offsets) - 1 for part in parts])
    return fit_context(Bags(np.cumsum(sizes), keys, values), answers, 2)
