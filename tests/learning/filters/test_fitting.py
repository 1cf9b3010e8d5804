from datetime import UTC, datetime

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from newsburst.learning.filters import models
from newsburst.learning.filters.analysis import analyse
from newsburst.learning.filters.fitting import CHOSEN, TABLE_2, Examples, Recipe, cross_validate, fit
from newsburst.learning.filters.rprob import AddRprob
from newsburst.learning.filters.teaching import teach
from newsburst.model.errors import NewsburstError
from newsburst.store.labels import Label


def made(size, seed=0, signal=4):
    """One in ten is news, and has a higher sim. seg repeats edge, and rt never varies."""
    random = np.random.default_rng(seed)
    news = np.arange(size) % 10 == 0
    features = {name: random.normal(size=size) for name in TABLE_2}
    features["sim"] += signal * news
    features["seg"], features["rt"] = features["edge"] * 2, np.zeros(size)
    return Examples(features, news, np.zeros(size, int))


def labels(examples, names=TABLE_2):
    now = datetime(2024, 1, 1, tzinfo=UTC)
    return [
        Label(
            f"{names[0]}{n}", bool(news), {name: examples.features[name][n] for name in names}, [], now, now
        )
        for n, news in enumerate(examples.news)
    ]


@pytest.mark.parametrize("model", models.GRIDS)
def test_each_model_learns(model):
    trained = fit(made(300), Recipe("duarte", model, CHOSEN, rprob=True))
    unseen = made(300, seed=1)
    kept = trained.probability(unseen.features) >= trained.threshold
    assert kept[unseen.news].mean() > 0.8 > 0.1 > kept[~unseen.news].mean()
    assert (trained.card["used"], trained.neighbours.examples.shape) == (150, (7, 150))


def test_rprob_does_not_leak_a_training_label():
    noise = made(600, signal=0)
    rows, step = noise.rows(CHOSEN), AddRprob()
    assert roc_auc_score(noise.news, step.fit_transform(rows, noise.news)[:, -1]) < 0.6
    assert (step.transform(rows)[:, -1] == noise.news).all()


def test_cross_validation_finds_nothing_in_noise():
    figures = cross_validate(made(500, signal=0), Recipe("duarte", "logistic", CHOSEN, rprob=True))
    assert figures["roc_auc"] < 0.65
    assert figures["precision"] < 0.2


def test_rebalancing_keeps_all_news_and_drops_only_a_surplus():
    drawn = made(400).rebalanced()
    assert (drawn.news.sum(), len(drawn.news)) == (40, 200)
    assert len(drawn.rebalanced().news) == 200
    assert fit(made(400), Recipe("fred", "bayes", TABLE_2, rebalance=False)).card["used"] == 400


def test_classes_weigh_the_same_within_each_stream():
    examples = Examples({}, np.array([1, 0, 0, 0, 1, 1, 1, 0], bool), np.repeat([0, 1], 4))
    assert examples.class_weights() == pytest.approx([2, *[2 / 3] * 6, 2])


def test_the_analysis_finds_what_was_planted():
    found = analyse(made(300), Recipe("duarte", "forest", CHOSEN, rprob=True))
    assert set(list(found["importance"])[:2]) == {"sim", "rprob"}
    assert next(iter(found["correlations"].items())) == ("seg, edge", 1.0)
    assert found["importance"]["rt"] == 0


def test_the_order_of_labels_does_not_matter():
    given = labels(made(200))
    first, second = teach(given, model="bayes"), teach(given[::-1], model="bayes")
    assert first.card == second.card
    assert (first.preset, first.features) == ("duarte", CHOSEN)


def test_of_all_models_the_best_is_kept(monkeypatch):
    for name in ("forest", "xgboost", "svm"):
        monkeypatch.delitem(models.GRIDS, name)
    card = teach(labels(made(200, signal=2)), "fred", "all").card
    f1 = {name: row["f1"] for name, row in card["cross_validation"].items()}
    assert f1[card["model"]] > min(f1.values())


def test_a_preset_picks_its_own_labels():
    mixed = labels(made(100)) + labels(made(200), ("sim", "url"))
    trained = teach(mixed, "default", "bayes")
    assert (trained.features, trained.card["labels"], trained.neighbours) == (("sim", "url"), 200, None)
    with pytest.raises(NewsburstError, match="choose with --preset"):
        teach(mixed)


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([], {}, "no labels yet"),
        (labels(made(90)), {}, "9 news and 81 not"),
        (labels(made(100)), {"preset": "default"}, "pass --preset duarte"),
        (labels(made(100)), {"preset": "duart"}, "no preset 'duart'"),
        (labels(made(100)), {"model": "tree"}, "no model 'tree'"),
        (labels(made(100), ("rt",)), {}, "same features"),
    ],
)
def test_what_cannot_be_trained_is_explained(given, options, message):
    with pytest.raises(NewsburstError, match=message):
        teach(given, **options)


def test_missing_xgboost_is_explained(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(NewsburstError, match=r"\.\[xgboost\]"):
        models.chosen_models("all")
