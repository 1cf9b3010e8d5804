"""Folds for cross-validation in which no article meets a near copy of itself."""

import zlib

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer

FOLDS = 5
SHARED = 0.3


def folds(texts):
    """The fold of each text. Two that share over 30% of the shorter one's word 4-grams stay together."""
    grams = CountVectorizer(token_pattern=r"\S+", ngram_range=(4, 4), binary=True).fit_transform(texts)
    shared = (grams @ grams.T).toarray()
    sizes = shared.diagonal()
    _, groups = connected_components(shared > SHARED * np.minimum.outer(sizes, sizes))
    _, first = np.unique(groups, return_index=True)
    return [zlib.crc32(texts[first[group]].encode()) % FOLDS for group in groups]
