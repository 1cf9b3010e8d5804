"""The posts that a sliding window may still need, with their tokens."""

import numpy as np
import polars as pl

from newsburst.kernels import Ints
from newsburst.model.posts import POST_SCHEMA, times_of
from newsburst.pipeline.ordering import ORDER
from newsburst.sources.live.source import Deleted
from newsburst.text.tokens import Tokens, tokenise

# Two servers give one status different ids, and see one post at different times.
_IDENTITY = pl.struct(pl.coalesce("link", "id"), "author", "text").hash()


class Recent:
    """Posts in time order. Each has a `key`, which its repeats share, and the `batch` in which it came."""

    def __init__(self) -> None:
        self.posts = pl.DataFrame(schema=POST_SCHEMA | {"batch": pl.Int64(), "key": pl.UInt64()})
        self.times: Ints = np.empty(0, np.int64)
        # Of the leading posts. The rest are tokenised when a window first needs them.
        self._tokens = tokenise([])

    def add(self, posts: pl.DataFrame) -> pl.DataFrame:
        """Gives those that are no repeats."""
        posts = posts.with_columns(key=_IDENTITY)
        repeats = self.posts["key"].filter(self.posts["key"].is_in(posts["key"].implode()))
        is_fresh = pl.col("key").is_first_distinct() & ~pl.col("key").is_in(repeats.implode())
        fresh = posts.filter(is_fresh).sort(ORDER, nulls_last=True)
        if len(fresh):
            place = self.row_at(fresh["time"].to_physical()[0])
            later = pl.concat([self.posts[place:], fresh]).sort(ORDER, nulls_last=True)
            self._set(pl.concat([self.posts[:place], later]), 0, place)
        return fresh

    def remove(self, deleted: Deleted) -> list[str]:
        """Gives the ids of the posts that went."""
        is_gone = deleted.among(self.posts)
        ids: list[str] = self.posts["id"].filter(is_gone).to_list()
        if ids:
            self._set(self.posts.filter(~is_gone), 0, is_gone.arg_true()[0])
        return ids

    def drop_first(self, rows: int) -> None:
        if rows > 0:
            self._set(self.posts[rows:], rows, len(self.posts))

    def row_at(self, time: int) -> int:
        """The first row that is not before a time."""
        return int(self.times.searchsorted(time))

    def tokens(self, first: int, stop: int) -> Tokens:
        if stop > (done := len(self._tokens.traits)):
            self.posts = self.posts.rechunk()
            self._tokens = Tokens.join([self._tokens, tokenise(self.posts["text"][done:])])
        return _part(self._tokens, first, stop)

    def _set(self, posts: pl.DataFrame, first: int, stop: int) -> None:
        """The rows from `first` to `stop` lead the new table, and keep their tokens."""
        done = len(self._tokens.traits)
        self._tokens = _part(self._tokens, min(first, done), min(stop, done))
        self.posts = posts.rechunk() if posts.n_chunks() > 32 else posts
        self.times = times_of(posts)


def _part(tokens: Tokens, first: int, stop: int) -> Tokens:
    offsets, text_offsets = tokens.offsets[first : stop + 1], tokens.text_offsets[first : stop + 1]
    own = slice(offsets[0], offsets[-1])
    return Tokens(
        tokens.text[text_offsets[0] : text_offsets[-1]],
        text_offsets - text_offsets[0],
        offsets - offsets[0],
        tokens.traits[first:stop],
        tokens.hashes[own],
        tokens.flags[own],
        tokens.starts[own],
        tokens.ends[own],
    )
