"""The two questions on which story identity rests, and the networks that answer them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from newsburst.detection.learned.network import Network, shipped_network
from newsburst.kernels import Floats, Ints
from newsburst.stories.tracking.groups import Group

FOLDER = Path(__file__).parents[1] / "measuring" / "models"


class Question(NamedTuple):
    """Pairs, each with its features."""

    features: Floats
    ones: Ints
    """Posts, by row; or groups."""
    others: Ints
    groups: Sequence[Group]
    is_desk: bool
    """Outlets tell happenings apart more finely than a crowd does, so each has its networks."""


class Judge:
    """Gives a probability for each pair. Training puts one in its place that knows the answers."""

    def belongs(self, question: Question) -> Floats:
        return self.network(name_of("belongs", question.is_desk))(question.features)

    def same(self, question: Question) -> Floats:
        return self.network(name_of("same", question.is_desk))(question.features)

    def sieve(self, is_desk: bool) -> Network | None:
        """The network behind `same`, if only its likely pairs need be measured in full."""
        return self.network(name_of("same", is_desk))

    def network(self, name: str) -> Network:
        return _shipped(name)


def name_of(question: str, is_desk: bool) -> str:
    return f"{question}-{'desk' if is_desk else 'crowd'}"


@cache
def _shipped(name: str) -> Network:
    return shipped_network(FOLDER / f"{name}.npz")
