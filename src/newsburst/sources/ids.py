"""Ids for posts that come without one."""

import numpy as np
import polars as pl

from newsburst.kernels import Bytes, Hashes, Ints, kernel, subroutine
from newsburst.text.hashing import SEED, absorb, finish
from newsburst.text.utf8 import utf8_of

_SPACE, _BETWEEN = 32, 127


def content_ids(posts: pl.DataFrame) -> pl.Series:
    """Sixteen hex digits from the time, author and text. White space is left out: saving again changes it."""
    hashes = content_hashes(posts["text"], posts["author"], posts["time"])
    return pl.Series("id", [hashes.astype(">u8").tobytes().hex(" ", 8)]).str.split(" ").explode()


def content_hashes(texts: pl.Series | None, authors: pl.Series | None, times: pl.Series | None) -> Hashes:
    """What is not given counts as empty. Texts or authors must be. Times have the unit of a post's."""
    size = max(len(column) for column in (texts, authors) if column is not None)
    moments = (
        np.zeros(size, np.int64)
        if times is None
        else _filled(times.cast(pl.Int64), 0).to_numpy(writable=True)
    )
    return _hash_posts(*_written(authors, size), *_written(texts, size), moments)


def _written(column: pl.Series | None, size: int) -> tuple[Bytes, Ints]:
    if column is None or column.null_count() == size:
        return np.empty(0, np.uint8), np.zeros(size + 1, np.int64)
    return utf8_of(_filled(column, ""))


def _filled(column: pl.Series, blank: int | str) -> pl.Series:
    return column.fill_null(blank) if column.null_count() else column


@kernel
def _hash_posts(
    authors: Bytes, author_offsets: Ints, texts: Bytes, text_offsets: Ints, times: Ints
) -> Hashes:
    hashes = np.empty(len(times), np.uint64)
    for post in range(len(times)):
        state = _with(
            finish(absorb(SEED, times[post])), authors[author_offsets[post] : author_offsets[post + 1]]
        )
        hashes[post] = finish(
            _with(absorb(state, _BETWEEN), texts[text_offsets[post] : text_offsets[post + 1]])
        )
    return hashes


@subroutine
def _with(state: np.uint64, text: Bytes) -> np.uint64:
    for byte in text:
        if byte > _SPACE:
            state = absorb(state, byte)
    return state
