"""Rebuild the shipped vectors: python -m training.vectors CACHE

Needs the `vectors` extra and an hour of CPU. The folder CACHE keeps the teacher's work for the next run.
"""

import sys
from pathlib import Path

import numpy as np

from training.vectors.entries import pieces, words
from training.vectors.table import write_table
from training.vectors.teacher import encode


def taught(texts: list[list[int]], folder: Path) -> np.ndarray:
    lengths, vectors = np.array([len(text) for text in texts]), np.empty((len(texts), 768), np.float16)
    for length in np.unique(lengths):
        chosen, cache = np.flatnonzero(lengths == length), folder / f"{length}.npy"
        if not cache.exists():
            np.save(cache, encode([texts[text] for text in chosen]))
        vectors[chosen] = np.load(cache)
    return vectors


if len(sys.argv) != 2:
    sys.exit(__doc__)
folder, own = Path(sys.argv[1]), pieces()
folder.mkdir(exist_ok=True)
whole = words(own.keys)
# A word that the teacher does not list is as rare as its rarest piece.
ranks = np.pad(np.ravel(own.texts), (0, len(whole.keys)), "maximum")
write_table(np.append(own.keys, whole.keys), ranks, taught(own.texts + whole.texts, folder))
