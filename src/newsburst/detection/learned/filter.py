"""A trained filter, and the verdicts of the presets that go by it alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from newsburst.detection.context import Candidates, Verdicts, WindowContext
from newsburst.detection.learned.classifiers import Classifier, Neighbours
from newsburst.kernels import Floats
from newsburst.model.errors import NewsburstError


@dataclass(frozen=True)
class Standardiser:
    means: Floats
    scales: Floats

    def __call__(self, rows: Floats) -> Floats:
        result: Floats = (rows - self.means) / self.scales
        return result

    def fits(self, width: int) -> bool:
        return self.means.shape == self.scales.shape == (width,) and bool(self.scales.all())


@dataclass(frozen=True, kw_only=True)
class Filter:
    preset: str
    """The preset whose candidates it judges."""
    features: tuple[str, ...]
    classifier: Classifier
    standardiser: Standardiser | None = None
    neighbours: Neighbours | None = None
    """If present, their rprob follows the features as one more input."""
    threshold: float = 0.5
    """The least probability of a candidate that is kept."""
    card: dict[str, Any] = field(default_factory=dict)
    """What it was trained on, and how."""

    def probability(self, features: Mapping[str, Floats]) -> Floats:
        try:
            columns = [features[name] for name in self.features]
        except KeyError as missing:
            raise NewsburstError(
                f"The filter needs the feature {missing}, which these candidates lack; "
                "label candidates from this version and train it again."
            ) from None
        rows = np.array(columns, np.float64).T.copy()
        if self.neighbours:
            rows = np.column_stack([rows, self.neighbours(rows)])
        return self.classifier(self.standardiser(rows) if self.standardiser else rows)


def judge(context: WindowContext, candidates: Candidates, model: Filter) -> Verdicts:
    scores = model.probability(candidates.features)
    reasons = [
        None if kept else "unlike the news that the filter learnt" for kept in scores >= model.threshold
    ]
    return Verdicts(scores, reasons)
