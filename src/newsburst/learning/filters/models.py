"""The five models that the paper compares, each with the settings to search."""

from importlib.util import find_spec
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from newsburst.model.errors import NewsburstError, UsageError

GRIDS: dict[str, dict[str, list[Any]]] = {
    "forest": {"max_depth": [4, 10], "min_samples_leaf": [2, 8]},
    "xgboost": {"max_depth": [2, 4], "learning_rate": [0.03, 0.1]},
    "svm": {"C": [0.3, 3, 30], "gamma": [0.01, 0.1]},
    "bayes": {"var_smoothing": [1e-9, 1e-3, 1e-1]},
    "logistic": {"C": [0.01, 0.1, 1, 10]},
}


def chosen_models(name: str) -> list[str]:
    if name != "all" and name not in GRIDS:
        raise UsageError(f"There is no model {name!r}; choose one of {', '.join(GRIDS)} or all.")
    names = list(GRIDS) if name == "all" else [name]
    if "xgboost" in names and not find_spec("xgboost"):
        raise NewsburstError(
            f'--model {name} needs XGBoost; run pip install ".[xgboost]" in the folder of newsburst.'
        )
    return names


def new_model(name: str) -> Any:
    if name == "xgboost":
        from xgboost import XGBClassifier

        return XGBClassifier(n_estimators=100, n_jobs=1, random_state=0)
    return {
        "forest": RandomForestClassifier(100, random_state=0),
        "svm": SVC(),
        "bayes": GaussianNB(),
        "logistic": LogisticRegression(max_iter=1000),
    }[name]
