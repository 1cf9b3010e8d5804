"""Training the paper's SVC."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.svm import LinearSVC

from newsburst.frames.labels import CLASSES
from newsburst.frames.svc import LABELS, Svc, count_features, tokens
from newsburst.sources.article import NewsArticle


def train_svc(articles: Sequence[NewsArticle], lang: str) -> Svc:
    """As in the paper, a labelled trigger is one token, however long; any other word is one too."""
    written: Counter[tuple[str, int]] = Counter()
    for article in articles:
        triggers = [span for span in article.spans if span.label in CLASSES]
        written.update((span.text, LABELS.index(span.label)) for span in triggers)
        inside = {at for span in triggers for at in range(span.start, span.end)}
        written.update(
            (word[0], 0) for word in re.finditer(r"\S+", article.text) if word.start() not in inside
        )
    examples: Counter[tuple[str, int]] = Counter()
    for token, ((_, label), count) in zip(
        tokens([text for text, _ in written], lang), written.items(), strict=True
    ):
        if token:
            examples[token, label] += count
    # A token's repeats as its weight give the same optimum, far sooner.
    texts, labels = zip(*examples, strict=True)
    svc = LinearSVC(dual=False, tol=1e-3, random_state=0).fit(
        count_features(texts), labels, list(examples.values())
    )
    return Svc(lang, np.vstack([svc.coef_.T, svc.intercept_]).astype(np.float32))
