"""Chatter and plants together, in time order."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from math import ceil

import numpy as np
import polars as pl

from newsburst.evaluation.generator.chatter import DAY, chatter, moments
from newsburst.evaluation.generator.plants import plants
from newsburst.model.posts import conform

BATCH = 100_000


@dataclass(frozen=True)
class Stream:
    """`posts_per_day` counts chatter. The plants of `plants.toml` come on top, and grow with its root."""

    days: int = 10
    posts_per_day: int = 3000
    seed: int = 0
    start: datetime = datetime(2025, 3, 10, tzinfo=UTC)
    planted: bool = True

    def batches(self) -> Iterator[pl.DataFrame]:
        """Post tables of about 100,000 rows at most."""
        parts = max(1, ceil(self.posts_per_day / BATCH))
        bounds = [part * self.posts_per_day // parts for part in range(parts + 1)]
        for day in range(self.days):
            planted = self._plants(day)
            for part, (first, last) in enumerate(pairwise(bounds)):
                random = np.random.default_rng([self.seed, day, part])
                shares = (part + random.random(last - first)) / parts
                posts = chatter(random, np.sort(moments(shares)), self._authors).with_columns(
                    id=pl.format(f"{day}-{{}}", pl.int_range(first, last))
                )
                begin, end = moments(np.array([part, part + 1]) / parts)
                yield self._table(
                    day, posts, planted.filter(pl.col("moment").is_between(begin, end, closed="left"))
                )

    def posts(self) -> pl.DataFrame:
        return pl.concat(self.batches())

    def gold(self) -> pl.DataFrame:
        """The planted posts: `id`, `event` (the same over a story's days), and whether it is `news`."""
        return pl.concat(self._plants(day) for day in range(self.days)).select("id", "event", "news")

    @property
    def _authors(self) -> int:
        return max(500, self.posts_per_day)

    def _plants(self, day: int) -> pl.DataFrame:
        scale = max(1.0, self.posts_per_day / 3000) ** 0.5
        planted = plants(day, self.seed, scale, self._authors).filter(pl.col("moment") < DAY)
        return planted if self.planted else planted.clear()

    def _table(self, day: int, *kinds: pl.DataFrame) -> pl.DataFrame:
        posts = pl.concat(kinds, how="diagonal").sort("moment", maintain_order=True)
        return conform(
            posts.with_columns(
                time=pl.lit(self.start + timedelta(days=day)) + pl.duration(seconds="moment"),
                link=pl.format("https://social.example/{}/{}", "author", "id"),
            )
        )
