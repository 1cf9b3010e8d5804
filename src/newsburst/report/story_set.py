"""A run's stories, as the writers take them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple, overload

import polars as pl

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.model.posts import times_of
from newsburst.model.story import Story


class StorySet(NamedTuple):
    stories: Sequence[Story]
    """By rank."""
    posts: Callable[[str], pl.DataFrame]
    """Gives a story's posts, as STORY_POSTS in time order."""
    period: tuple[datetime, datetime] | None = None
    """What they are ranked over."""
    rejected: Sequence[Event] = ()
    """The candidates that belong to no story. Only the page shows them."""
    n_unselected: int = 0
    """The stories that a query or a filter left out."""

    def times(self, id: str) -> Ints:
        """Those of a story's posts, in order and in microseconds, for charts finer than its volume."""
        return times_of(self.posts(id))


class LazyStories(Sequence[Story]):
    """Each is told when it is asked for: a briefing needs only the first few of what may be thousands."""

    def __init__(self, ids: Sequence[str], tell: Callable[[str], Story]) -> None:
        self._ids, self._tell = ids, tell

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> Story: ...
    @overload
    def __getitem__(self, index: slice) -> list[Story]: ...
    def __getitem__(self, index: int | slice) -> Story | list[Story]:
        if isinstance(index, slice):
            return list(map(self._tell, self._ids[index]))
        return self._tell(self._ids[index])
