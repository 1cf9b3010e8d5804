"""From a user's labels to a filter, with a report of how good it is."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from newsburst.detection.default.judge import SCALES, SHARES, rescaled
from newsburst.detection.learned.filter import Filter
from newsburst.learning.filters.analysis import analyse
from newsburst.learning.filters.fitting import PAPER_RECIPES, TABLE_2, Examples, Recipe, cross_validate, fit
from newsburst.learning.filters.models import chosen_models
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.model.settings import Settings
from newsburst.store.labels import FEWEST_OF_A_CLASS, Label

BAR = 40
log = logging.getLogger("newsburst")


def teach(
    labels: Sequence[Label],
    preset: str | None = None,
    model: str | None = None,
    rebalance: bool = True,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Filter:
    """Of several models, the one with the best cross-validated F1."""
    examples, recipe = _plan(labels, preset)
    recipes = [replace(recipe, model=m, rebalance=rebalance) for m in chosen_models(model or recipe.model)]
    figures = {}
    for done, recipe in enumerate(recipes):
        progress("Cross-validating", done, len(recipes))
        figures[recipe.model] = cross_validate(examples, recipe)
    best = max(recipes, key=lambda recipe: figures[recipe.model]["f1"])
    trained = fit(examples, best)
    return replace(trained, card={**trained.card, "cross_validation": figures, **analyse(examples, best)})


def report(model: Filter) -> Iterator[str]:
    card = model.card
    drawn = f"; trained on {card['used']:,} of them, the 80/20 set" if card["used"] < card["labels"] else ""
    yield f"{card['labels']:,} labels of the preset {model.preset}, {card['news']:,} of them news{drawn}."
    yield ""
    yield "Cross-validation  Precision  Recall     F1  ROC AUC"
    for name, row in card["cross_validation"].items():
        yield "{:16}  {precision:9.2f}  {recall:6.2f}  {f1:5.2f}  {roc_auc:7.2f}".format(name, **row)
    settings = ", ".join(f"{name}={value}" for name, value in card["settings"].items())
    yield f"Chosen: {card['model']} with {settings}."
    yield ""
    yield "Importance of features in a random forest"
    most, width = max(card["importance"].values()) or 1, max(map(len, card["importance"]))
    for name, share in card["importance"].items():
        unused = "" if name in (*model.features, "rprob") else " (not used)"
        yield f"  {name:{width}}  {share:.3f} {'#' * round(BAR * share / most)}{unused}"
    if card["correlations"]:
        yield ""
        yield "Correlated features"
        yield from (f"  {r:+.2f}  {pair}" for pair, r in card["correlations"].items())


def _plan(labels: Sequence[Label], preset: str | None) -> tuple[Examples, Recipe]:
    """A label does not name its preset, but its features show whether it is one of the paper's."""
    if not labels:
        raise NewsburstError("There are no labels yet; `newsburst label` collects them.")
    labels = sorted(labels, key=lambda label: (label.labelled_at.timestamp(), label.event_id))
    paper = [label for label in labels if label.features.keys() >= set(TABLE_2)]
    default = [label for label in labels if not label.features.keys() >= set(TABLE_2)]
    if preset is None and paper and default:
        raise UsageError(
            f"{len(default):,} labels are of the default preset and {len(paper):,} of the paper's; "
            "choose with --preset."
        )
    preset = Settings(preset=preset or ("duarte" if paper else "default")).preset
    fitting, other = (default, "duarte, fred or twevent") if preset == "default" else (paper, "default")
    if not fitting:
        raise UsageError(f"These are not candidates of the preset {preset}; pass --preset {other}.")
    names = tuple(fitting[-1].features) if preset == "default" else TABLE_2
    fitting = [label for label in fitting if label.features.keys() >= set(names)]
    if len(fitting) < len(labels):
        log.info("Left out %d labels of another preset or version.", len(labels) - len(fitting))

    fitting.sort(key=lambda label: label.event_id)
    examples = Examples.of([(label.features, label.news) for label in fitting], names)
    skewed = {*SCALES, *SHARES}
    if preset == "default" and skewed <= set(names):
        scaled = rescaled(examples.features)
        examples = replace(examples, features={name: scaled[name] for name in scaled if name not in skewed})
    recipe = PAPER_RECIPES.get(preset) or Recipe(preset, "forest", tuple(examples.features))
    n_news, n_others = int(examples.news.sum()), int((~examples.news).sum())
    if min(n_news, n_others) < FEWEST_OF_A_CLASS:
        raise NewsburstError(
            f"Too few labels: {n_news} news and {n_others} not; label at least {FEWEST_OF_A_CLASS} of each."
        )
    if not any(np.ptp(examples.features[name]) for name in recipe.features):
        raise NewsburstError("All these candidates have the same features; label others.")
    return examples, recipe
