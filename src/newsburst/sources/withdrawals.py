"""Posts that the input takes back further on."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import polars as pl

from newsburst.sources.shelf import Shelf
from newsburst.sources.tally import Tally


class Withdrawal(NamedTuple):
    """Of the posts whose id, or whose author, is `value`."""

    field: Literal["id", "author"]
    value: str
    reason: str = "deleted"
    seconds: float = 0
    in_force: bool = True
    """An account may come back; its latest state counts."""


class Withdrawals:
    def __init__(self) -> None:
        self._latest: dict[tuple[str, str, str], Withdrawal] = {}
        self._posts: Shelf[None] = Shelf()

    def add(self, withdrawal: Withdrawal) -> None:
        key = withdrawal[:3]
        self._latest[key] = max(self._latest.get(key, withdrawal), withdrawal)

    def hold(self, posts: pl.DataFrame) -> None:
        self._posts.put(None, posts)

    def in_force(self) -> list[Withdrawal]:
        return [withdrawal for withdrawal in self._latest.values() if withdrawal.in_force]

    def standing_posts(self, tally: Tally) -> Iterator[pl.DataFrame]:
        """Those held that nothing took back, once the whole input is read."""
        values: dict[tuple[str, str], list[str]] = {}
        for field, value, reason, *_ in self.in_force():
            values.setdefault((reason, field), []).append(value)
        gone = {key: pl.Series(values[key]).implode() for key in sorted(values)}
        for _, posts in self._posts:
            for (reason, name), listed in gone.items():
                if count := int((hit := posts[name].is_in(listed).fill_null(False)).sum()):
                    tally.skipped[reason] += count
                    posts = posts.filter(~hit)
            yield posts
