"""The two questions on which story identity rests, and the networks that answer them."""

from collections.abc import Sequence
from typing import NamedTuple

from newsburst.kernels import Floats, Ints
from newsburst.stories.measuring.network import shipped_network
from newsburst.stories.tracking.groups import Group


class Question(NamedTuple):
    """Pairs, each with its features."""

    features: Floats
    ones: Ints
    """Posts, by row; or groups."""
    others: Ints
    groups: Sequence[Group]


class Judge:
    """Gives a probability for each pair. Training puts one in its place that knows the answers."""

    def belongs(self, question: Question) -> Floats:
        return shipped_network("belongs")(question.features)

    def same(self, question: Question) -> Floats:
        return shipped_network("same")(question.features)
