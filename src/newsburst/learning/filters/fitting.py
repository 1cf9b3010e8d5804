"""Fitting a filter as the paper does: rebalancing, class weights and a grid search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from newsburst.detection.learned.filter import Filter
from newsburst.evaluation.filters.export import export
from newsburst.kernels import Bools, Floats, Ints
from newsburst.learning.filters.models import GRIDS, new_model
from newsburst.learning.filters.rprob import AddRprob

TABLE_2 = ("seg", "edge", "wiki", "sim", "df", "udf", "rt", "men", "rep", "url", "tag", "dup")
CHOSEN = ("edge", "wiki", "sim", "udf", "men", "url", "tag")
"""With rprob, the paper's eight."""
NEGATIVES_PER_POSITIVE = 4
SEARCH_FOLDS, TEST_FOLDS = 3, 5


@dataclass(frozen=True)
class Examples:
    features: dict[str, Floats]
    news: Bools
    streams: Ints
    """Where each comes from."""

    @classmethod
    def of(cls, labelled: Sequence[tuple[Mapping[str, float], bool]], names: Sequence[str]) -> Self:
        features: dict[str, Floats] = {
            name: np.array([row[name] for row, _ in labelled], float) for name in names
        }
        return cls(features, np.array([news for _, news in labelled], bool), np.zeros(len(labelled), int))

    def rows(self, names: Sequence[str]) -> Floats:
        return np.column_stack([self.features[name] for name in names])

    def take(self, places: Ints) -> "Examples":
        features = {name: column[places] for name, column in self.features.items()}
        return Examples(features, self.news[places], self.streams[places])

    def class_weights(self) -> Floats:
        """Within each stream, so that a model gains nothing by learning which stream it is looking at."""
        weights = np.empty(len(self.news))
        for stream in np.unique(self.streams):
            within = self.streams == stream
            weights[within] = compute_sample_weight("balanced", self.news[within])
        return weights

    def rebalanced(self) -> "Examples":
        """The 80/20 set: all the news, and up to four times as many of the rest."""
        news, rest = np.flatnonzero(self.news), np.flatnonzero(~self.news)
        drawn = np.random.default_rng(0).permutation(rest)[: NEGATIVES_PER_POSITIVE * len(news)]
        return self.take(np.sort(np.concatenate([news, drawn])))


@dataclass(frozen=True)
class Recipe:
    preset: str
    model: str
    features: tuple[str, ...]
    rprob: bool = False
    rebalance: bool = True


PAPER_RECIPES = {
    "duarte": Recipe("duarte", "forest", CHOSEN, rprob=True),
    "twevent": Recipe("twevent", "forest", CHOSEN, rprob=True),
    "fred": Recipe("fred", "svm", TABLE_2),
}


def fit(examples: Examples, recipe: Recipe) -> Filter:
    used = examples.rebalanced() if recipe.rebalance else examples
    steps = [("scale", StandardScaler()), ("model", new_model(recipe.model))]
    search = GridSearchCV(
        Pipeline([("rprob", AddRprob()), *steps] if recipe.rprob else steps),
        {f"model__{name}": values for name, values in GRIDS[recipe.model].items()},
        scoring="f1",
        cv=StratifiedKFold(SEARCH_FOLDS, shuffle=True, random_state=0),
        error_score="raise",
    )
    search.fit(used.rows(recipe.features), used.news, model__sample_weight=used.class_weights())
    best = search.best_estimator_
    card = {
        "model": recipe.model,
        "settings": {name.removeprefix("model__"): value for name, value in search.best_params_.items()},
        "labels": len(examples.news),
        "news": int(examples.news.sum()),
        "used": len(used.news),
    }
    neighbours = best["rprob"].neighbours_ if recipe.rprob else None
    return export(best[-2:], recipe.preset, recipe.features, neighbours=neighbours, card=card)


def cross_validate(examples: Examples, recipe: Recipe) -> dict[str, float]:
    """Score each example by a filter that never saw its fold, even in the grid search.

    Only the training side is rebalanced: thinning the test's negatives would flatter precision.
    """
    scores = np.empty(len(examples.news))
    for others, fold in StratifiedKFold(TEST_FOLDS, shuffle=True, random_state=0).split(
        scores, examples.news
    ):
        scores[fold] = fit(examples.take(others), recipe).probability(examples.take(fold).features)
    return table_3_row(examples.news, scores)


def table_3_row(news: Bools, scores: Floats) -> dict[str, float]:
    kept = scores >= Filter.threshold
    precision, recall, f1, _ = precision_recall_fscore_support(news, kept, average="binary", zero_division=0)
    figures = {"precision": precision, "recall": recall, "f1": f1, "roc_auc": roc_auc_score(news, scores)}
    return {name: round(float(figure), 3) for name, figure in figures.items()}
