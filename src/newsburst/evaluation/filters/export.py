"""Turning a fitted scikit-learn or XGBoost classifier into a filter of plain arrays."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from newsburst.detection.learned.classifiers import Classifier, Quadratic, Rbf, Trees
from newsburst.detection.learned.filter import Filter, Standardiser
from newsburst.kernels import Floats, Ints


class _Tree(NamedTuple):
    lefts: Ints
    """Not above 0 at a leaf."""
    rights: Ints
    columns: Ints
    limits: Floats
    leaves: Floats


def export(fitted: Any, preset: str, features: Sequence[str], **details: Any) -> Filter:
    """`fitted` may follow a StandardScaler in a pipeline. `details` are further fields of the filter."""
    if isinstance(fitted, Pipeline):
        scaler, fitted = fitted
        if not isinstance(scaler, StandardScaler):
            raise TypeError(f"A filter cannot hold {scaler}; only a StandardScaler may come first.")
        details["standardiser"] = Standardiser(scaler.mean_, scaler.scale_)
    return Filter(preset=preset, features=tuple(features), classifier=_classifier(fitted), **details)


def _classifier(fitted: Any) -> Classifier:
    match fitted:
        case RandomForestClassifier() | ExtraTreesClassifier():
            return _forest(fitted)
        case HistGradientBoostingClassifier():
            return _histogram_trees(fitted)
        case LogisticRegression():
            slopes = fitted.coef_[0].astype(float)
            return Quadratic(np.zeros_like(slopes), slopes, float(fitted.intercept_[0]))
        case GaussianNB():
            return _naive_bayes(fitted)
        case SVC(kernel="rbf"):
            vectors = fitted.support_vectors_.T.copy()
            return Rbf(vectors, fitted.dual_coef_[0], float(fitted._gamma), float(fitted.intercept_[0]))
        case _ if hasattr(fitted, "get_booster"):
            return _xgboost_trees(fitted)
    raise TypeError(f"A filter cannot hold {fitted}.")


def _naive_bayes(fitted: Any) -> Quadratic:
    means, variances = fitted.theta_, fitted.var_
    constants = np.log(fitted.class_prior_) - (means**2 / variances + np.log(variances)).sum(axis=1) / 2
    squares, slopes = -0.5 / variances, means / variances
    return Quadratic(squares[1] - squares[0], slopes[1] - slopes[0], float(constants[1] - constants[0]))


def _forest(fitted: Any) -> Trees:
    trees = []
    for tree in (estimator.tree_ for estimator in fitted.estimators_):
        nearest = tree.threshold.astype(np.float32)
        limits = np.where(nearest > tree.threshold, np.nextafter(nearest, -np.inf), nearest)
        votes = tree.value[:, 0, 1] / tree.value[:, 0].sum(axis=1) / len(fitted.estimators_)
        trees.append(_Tree(tree.children_left, tree.children_right, tree.feature, _widened(limits), votes))
    return _joined(trees, boosted=False)


def _histogram_trees(fitted: Any) -> Trees:
    trees = [_constant(fitted._baseline_prediction.item())]
    for nodes in (tree.nodes for (tree,) in fitted._predictors):
        trees.append(
            _Tree(*(nodes[key] for key in ("left", "right", "feature_idx", "num_threshold", "value")))
        )
    return _joined(trees, boosted=True)


def _xgboost_trees(fitted: Any) -> Trees:
    learner = json.loads(fitted.get_booster().save_raw("json"))["learner"]
    base = float(learner["learner_model_param"]["base_score"].strip("[]"))
    trees = [_constant(np.log(base / (1 - base)))]
    for tree in learner["gradient_booster"]["model"]["trees"]:
        # One array holds both a leaf's value and the least value that goes right.
        values = np.array(tree["split_conditions"], np.float32)
        shape = (np.array(tree[key]) for key in ("left_children", "right_children", "split_indices"))
        trees.append(_Tree._make([*shape, _widened(np.nextafter(values, -np.inf)), values]))
    return _joined(trees, boosted=True)


def _widened(limits: Floats) -> Floats:
    """These libraries round features to 32 bits: give the largest that rounds to no more than each limit."""
    middles = (limits.astype(float) + np.nextafter(limits, np.inf)) / 2
    widened: Floats = np.where(middles.astype(np.float32) > limits, np.nextafter(middles, -np.inf), middles)
    return widened


def _constant(value: float) -> _Tree:
    none = np.zeros(1, int)
    return _Tree(none, none, none, np.zeros(1), np.array([value]))


def _joined(trees: list[_Tree], boosted: bool) -> Trees:
    sizes = [len(tree.lefts) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    lefts, rights, columns, limits, leaves = map(np.concatenate, zip(*trees, strict=True))
    forks = lefts > 0
    children = (np.column_stack([lefts, rights]) + np.repeat(roots, sizes)[:, None]) * forks[:, None]
    return Trees(
        roots.astype(np.int32),
        np.where(forks, columns, -1).astype(np.int32),
        np.where(forks, limits, leaves),
        children.astype(np.int32),
        boosted,
    )
