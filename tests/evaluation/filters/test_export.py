import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier

from newsburst.detection.learned.files import load_filter, save_filter
from newsburst.evaluation.filters.export import export

NAMES = ("count", "share", "noise")
MODELS = {
    "forest": RandomForestClassifier(20, min_samples_leaf=2, class_weight="balanced", random_state=0),
    "extra trees": ExtraTreesClassifier(10, random_state=0),
    "monotone histogram trees": HistGradientBoostingClassifier(max_iter=20, monotonic_cst=[1, -1, 0]),
    "xgboost": XGBClassifier(n_estimators=20, scale_pos_weight=3, n_jobs=1),
    "monotone xgboost": XGBClassifier(n_estimators=20, monotone_constraints=(1, -1, 0), gamma=1, n_jobs=1),
    "logistic": LogisticRegression(),
    "scaled logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "bayes": GaussianNB(),
    "svm": make_pipeline(StandardScaler(), SVC(class_weight="balanced")),
}


def sample(seed):
    """Rounded, so that many values fall exactly on a tree's limits."""
    random = np.random.default_rng(seed)
    rows = np.column_stack([random.poisson(9, 400), random.random(400).round(2), random.normal(size=400)])
    return rows, rows[:, 0] / 4 - 3 * rows[:, 1] + random.normal(size=400) > 1.5


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_filter_agrees_with_its_library(name, tmp_path):
    fitted = MODELS[name].fit(*sample(0))
    save_filter(export(fitted, "default", NAMES), tmp_path / "filter")
    rows = np.vstack([sample(0)[0], sample(1)[0]])
    expected = expit(fitted.decision_function(rows)) if name == "svm" else fitted.predict_proba(rows)[:, 1]

    found = load_filter(tmp_path / "filter").probability(dict(zip(NAMES, rows.T, strict=True)))

    assert expected.std() > 0.1
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("model", [SVC(kernel="poly"), make_pipeline(MinMaxScaler(), GaussianNB())])
def test_what_a_filter_cannot_hold_is_refused(model):
    with pytest.raises(TypeError, match="cannot hold"):
        export(model.fit(*sample(0)), "default", NAMES)
