"""Scores for both EDNIL tasks, for each subtype, and for the links between spans."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from newsburst.frames.grouping import link
from newsburst.frames.labels import CLASS_OF, CLASSES, ROLES, SUBTYPES
from newsburst.model.frame import Span
from newsburst.sources.article import NewsArticle

Answers = Counter[tuple[int, str, str | None, str]]
Figures = dict[str, float]


def score_spans(found: Sequence[Sequence[Span]], labelled: Sequence[Sequence[Span]]) -> dict[str, Figures]:
    """An answer counts when its label and its words equal those of a labelled span of the same article.

    Task 1 compares triggers by class; task 2 compares them by subtype, and the four roles too.
    """
    ours, theirs = _answers(found, typed=True), _answers(labelled, typed=True)
    scores = {"task1": _figures(_answers(found, typed=False), _answers(labelled, typed=False))}
    scores["task2"] = _figures(ours, theirs)
    for name in (*ROLES, *SUBTYPES):
        own = [Counter({key: n for key, n in side.items() if name in key[1:3]}) for side in (ours, theirs)]
        if any(own):
            scores[name] = _figures(*own)
    return scores


def score_links(articles: Sequence[NewsArticle]) -> Figures:
    """How well the labelled spans are grouped: the share of arguments given to the labelled trigger and
    to the labelled event, and the B-cubed F1 of the triggers' merging (Bagga and Baldwin, 1998)."""
    to_trigger, to_event, precision, recall = [], [], [], []
    for article in filter(lambda article: article.links, articles):
        spans = article.spans
        triggers = np.array([at for at, span in enumerate(spans) if span.type in CLASS_OF], np.int64)
        if len(triggers) != sum(span.label in CLASSES for span in spans):
            continue
        heads, events = link(article.text, spans)
        pairs = np.array([pair for pair in article.links if spans[pair[0]].type]).reshape(-1, 2).T
        _, truth = connected_components(coo_array((np.ones(pairs.shape[1]), pairs), (len(spans),) * 2))
        for argument, trigger in article.links:
            if spans[argument].label in ROLES:
                to_trigger.append(heads[argument] == trigger)
                to_event.append(truth[heads[argument]] == truth[trigger])
        ours, theirs = (np.equal.outer(ids, ids) for ids in (np.array(events)[triggers], truth[triggers]))
        precision += list((ours & theirs).sum(axis=1) / ours.sum(axis=1))
        recall += list((ours & theirs).sum(axis=1) / theirs.sum(axis=1))
    if not to_trigger:
        return {}
    return {
        "argument_to_trigger": round(float(np.mean(to_trigger)), 3),
        "argument_to_event": round(float(np.mean(to_event)), 3),
        "merging_f1": round(float(2 / (1 / np.mean(precision) + 1 / np.mean(recall))), 3),
    }


def _answers(articles: Sequence[Sequence[Span]], typed: bool) -> Answers:
    return Counter(
        (number, span.label, span.type if typed else None, " ".join(span.text.split()))
        for number, spans in enumerate(articles)
        for span in spans
        if span.label in CLASSES or (typed and span.label in ROLES)
    )


def _figures(ours: Answers, theirs: Answers) -> Figures:
    right = (ours & theirs).total()
    return {
        "precision": round(right / max(ours.total(), 1), 3),
        "recall": round(right / max(theirs.total(), 1), 3),
        "f1": round(2 * right / max(ours.total() + theirs.total(), 1), 3),
        "labelled": theirs.total(),
    }
