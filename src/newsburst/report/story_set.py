"""A run's stories, as the writers take them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.model.story import Story


class StorySet(NamedTuple):
    stories: Sequence[Story]
    """By rank."""
    times: Callable[[str], Ints]
    """Gives those of a story's posts, in order and in microseconds, for charts finer than its volume."""
    rejected: Sequence[Event] = ()
    """The candidates that belong to no story. Only the page shows them."""
