"""Sorting the training words into kin."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from newsburst.frames.tagging.kin import BRANCHES, Kinship, directions_of, nearest_kin
from newsburst.frames.tagging.weights import Index
from newsburst.frames.tagging.words import Trait, split_words
from newsburst.kernels import Floats
from newsburst.text.vectors.table import DIMENSIONS, UNIT

FAMILIES = 48
ROUNDS = 12


def fit_kinship(texts: Sequence[str]) -> Kinship:
    words = split_words(texts)
    keys, firsts, uses = np.unique(words.traits[:, Trait.WORD], return_index=True, return_counts=True)
    order = np.argsort(-uses, kind="stable")
    directions = directions_of(words, firsts[order])
    weighted = (directions * np.sqrt(uses[order, None])).astype(np.float32)[directions.any(axis=1)]
    centres = np.zeros((FAMILIES, BRANCHES + 1, DIMENSIONS), np.float32)
    with threadpool_limits(1):
        centres[:, 0] = _centres(weighted, FAMILIES)
        families = (weighted @ centres[:, 0].T).argmax(axis=1)
        for family in range(FAMILIES):
            centres[family, 1:] = _centres(weighted[families == family], BRANCHES)
    rounded = np.clip(np.rint(centres * UNIT), -127, 127).astype(np.int8)
    return Kinship(rounded, Index(keys[order]), np.insert(nearest_kin(directions, rounded), 0, 0))


def _centres(vectors: Floats, count: int) -> Floats:
    """Spherical k-means. With too few vectors, the spare centres are zero."""
    groups = np.random.default_rng(0).permutation(len(vectors)) % count
    for _ in range(ROUNDS):
        sums = (np.arange(count)[:, None] == groups).astype(np.float32) @ vectors
        centres: Floats = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
        groups = (vectors @ centres.T).argmax(axis=1)
    return centres
