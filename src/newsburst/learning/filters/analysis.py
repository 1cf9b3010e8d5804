"""Which features matter, and which repeat each other: the paper's Figure 3."""

from itertools import combinations

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from newsburst.learning.filters.fitting import Examples, Recipe
from newsburst.learning.filters.rprob import AddRprob

LEAST_CORRELATION = 0.5


def analyse(examples: Examples, recipe: Recipe) -> dict[str, dict[str, float]]:
    """Of all features, also those that the recipe leaves out; each list from the strongest down."""
    columns = dict(examples.features)
    if recipe.rprob:
        columns["rprob"] = AddRprob().fit_transform(examples.rows(recipe.features), examples.news)[:, -1]
    forest = RandomForestClassifier(200, class_weight="balanced", random_state=0)
    forest.fit(np.column_stack(list(columns.values())), examples.news)
    varied = [name for name, column in columns.items() if np.ptp(column)]
    correlations = {
        f"{a}, {b}": np.corrcoef(columns[a], columns[b])[0, 1] for a, b in combinations(varied, 2)
    }
    return {
        "importance": _ranked(dict(zip(columns, forest.feature_importances_, strict=True))),
        "correlations": _ranked({pair: r for pair, r in correlations.items() if abs(r) >= LEAST_CORRELATION}),
    }


def _ranked(values: dict[str, float]) -> dict[str, float]:
    return {name: round(float(values[name]), 3) for name in sorted(values, key=lambda n: -abs(values[n]))}
