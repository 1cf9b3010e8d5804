"""The paper's rprob as a step of a scikit-learn pipeline."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import KFold

from newsburst.detection.learned.classifiers import Neighbours
from newsburst.kernels import Bools, Floats

FOLDS = 10


class AddRprob(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, rows: Floats, news: Bools) -> Self:
        self.neighbours_ = _neighbours(rows, news)
        return self

    def transform(self, rows: Floats) -> Floats:
        return np.column_stack([rows, self.neighbours_(np.ascontiguousarray(rows))])

    def fit_transform(self, rows: Floats, news: Bools) -> Floats:
        """Out of fold: a training row would be its own nearest neighbour, and rprob its label."""
        self.fit(rows, news)
        rprob = np.empty(len(rows))
        for others, fold in KFold(FOLDS, shuffle=True, random_state=0).split(rows):
            rprob[fold] = _neighbours(rows[others], news[others])(np.ascontiguousarray(rows[fold]))
        return np.column_stack([rows, rprob])


def _neighbours(rows: Floats, news: Bools) -> Neighbours:
    return Neighbours(rows.T.copy(), news.astype(float))
