import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from newsburst.detection.learned.classifiers import Neighbours


def rprob(examples, news, rows):
    return Neighbours(np.array(examples, float).T.copy(), np.array(news, float))(np.array(rows, float))


def test_rprob_is_equations_10_and_11():
    (found,) = rprob([[1], [2], [4], [5], [10], [11]], [1, 0, 1, 0, 0, 1], [[0]])
    assert found == pytest.approx((1 + 1 / 4) / (1 + 1 / 2 + 1 / 4 + 1 / 5 + 1 / 10))


def test_exact_matches_decide():
    assert rprob([[0], [0], [0.001], [3]], [1, 0, 1, 0], [[0], [3]]).tolist() == [0.5, 0]


@given(st.integers(0, 999), st.integers(5, 60), st.integers(1, 8))
def test_rprob_agrees_with_scikit_learn(seed, size, width):
    random = np.random.default_rng(seed)
    examples, news = random.random((size, width)), np.arange(size) % 3 == 0
    rows = np.vstack([random.random((9, width)), examples[:2]])
    library = KNeighborsClassifier(5, weights="distance", algorithm="kd_tree").fit(examples, news)
    np.testing.assert_allclose(rprob(examples, news, rows), library.predict_proba(rows)[:, 1])
