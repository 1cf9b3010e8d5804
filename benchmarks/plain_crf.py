"""The baseline: python-crfsuite over the word, its affixes and two words each side.

One chain finds triggers, one finds arguments, and a linear SVC over trigger and article gives the subtype.
"""

import re
import tempfile
from pathlib import Path

import pycrfsuite
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from newsburst.model.frame import Span

CLASSES = ("MANMADE_DISASTER", "NATURAL_DISASTER")
ROLES = ("CASUALTIES", "TIME", "PLACE", "REASON")
EDGES = ".,;:!?\"'()“”‘’।"


def features(text):
    written = text.split()
    words = ["<s>", "<s>", *(word.lower().strip(EDGES) for word in written), "</s>", "</s>"]
    return [
        [
            "bias",
            f"w={word}",
            *(f"p={word[:n]}" for n in (2, 3, 4)),
            *(f"s={word[-n:]}" for n in (1, 2, 3)),
            *(f"{step}={words[at + step]}" for step in (-2, -1, 1, 2)),
            f"shape={raw[0].isupper()}{raw[0].isdigit()}{raw[-1] in EDGES}",
        ]
        for at, (word, raw) in enumerate(zip(words[2:], written, strict=False), 2)
    ]


def _bounds(text):
    return [word.span() for word in re.finditer(r"\S+", text)]


def train_chain(articles, labels, iterations=60):
    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 0.1, "max_iterations": iterations}, verbose=False)
    for article in articles:
        bounds = _bounds(article.text)
        tags = ["O"] * len(bounds)
        for span in article.spans:
            inside = [at for at, (start, _) in enumerate(bounds) if span.start <= start < span.end]
            if span.label in labels and all(tags[at] == "O" for at in inside):
                for at in inside:
                    tags[at] = ("B" if at == inside[0] else "I") + span.label
        trainer.append(features(article.text), tags)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "chain"))
        trainer.train(path)
        chain = pycrfsuite.Tagger()
        chain.open(path)
    return chain


def _chunks(chain, text):
    found = []
    previous = "O"
    for (start, end), tag in zip(_bounds(text), chain.tag(features(text)), strict=True):
        if tag[0] == "I" and tag[1:] == previous[1:]:
            found[-1][1] = end
        elif tag != "O":
            found.append([start, end, tag[1:]])
        previous = tag
    return found


def _subtype_features(trigger, text):
    words = {word.strip(EDGES) for word in text.lower().split()}
    return dict.fromkeys(words, len(words) ** -0.5 * 2) | {
        f"t={word.strip(EDGES)}": 1.0 for word in trigger.lower().split()
    }


def plain_crf(training, texts):
    """Train on the articles, and give the spans of each text."""
    triggers, arguments = train_chain(training, CLASSES), train_chain(training, ROLES)
    examples = [(span, article) for article in training for span in article.spans if span.label in CLASSES]
    vectoriser = DictVectorizer()

    def vectors(matrix):
        matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
        return matrix

    subtypes = LinearSVC(C=0.5, dual=True, tol=0.1, random_state=0).fit(
        vectors(vectoriser.fit_transform(_subtype_features(s.text, a.text) for s, a in examples)),
        [span.type for span, _ in examples],
    )

    def subtype(trigger, text):
        return str(subtypes.predict(vectors(vectoriser.transform(_subtype_features(trigger, text))))[0])

    return [
        [
            Span(
                start,
                end,
                label,
                text[start:end],
                subtype(text[start:end], text) if label in CLASSES else None,
            )
            for start, end, label in _chunks(triggers, text) + _chunks(arguments, text)
        ]
        for text in texts
    ]
