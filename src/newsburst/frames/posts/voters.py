"""Which of a story's sources get a vote: the first SEATS, then ever fewer, as early reports matter most."""

from collections.abc import Sequence
from math import ceil, exp, log
from typing import TypeVar

Item = TypeVar("Item")

SEATS = 32


def seated(sources: Sequence[Item], before: int, after: int) -> list[Item]:
    """Of the sources that take a story from `before` to `after`, or of a sample of them."""
    ordinals = (
        seat if seat < SEATS else SEATS * exp(seat / SEATS - 1)
        for seat in range(_seats(before), _seats(after))
    )
    places = (int((ordinal - before) * len(sources) / (after - before)) for ordinal in ordinals)
    return [sources[place] for place in dict.fromkeys(places) if 0 <= place < len(sources)]


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]


def _seats(n_sources: int) -> int:
    return n_sources if n_sources <= SEATS else ceil(SEATS * (1 + log(n_sources / SEATS)))
