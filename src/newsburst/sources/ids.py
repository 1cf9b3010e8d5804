"""Ids for posts that come without one."""

import numpy as np
import polars as pl

from newsburst.kernels import Bytes, Hashes, Ints, kernel
from newsburst.text.hashing import SEED, absorb, finish

_SPACE = 32


def content_ids(posts: pl.DataFrame) -> pl.Series:
    """Sixteen hex digits from the time, author and text. White space is left out: saving again changes it."""
    hashes = content_hashes(posts["text"], posts["author"], posts["time"])
    return pl.Series("id", [hashes.astype(">u8").tobytes().hex(" ", 8)]).str.split(" ").explode()


def content_hashes(texts: pl.Series | None, authors: pl.Series | None, times: pl.Series | None) -> Hashes:
    """What is not given counts as empty. Texts or authors must be."""
    parts = [pl.lit("") if one is None else pl.lit(one).fill_null("") for one in (authors, texts)]
    contents = pl.select(pl.concat_str(parts, separator="\x7f")).to_series()
    joined = np.frombuffer(contents.str.join("").cast(pl.Binary).item(), np.uint8)
    ends = np.cumsum(contents.str.len_bytes().to_numpy(), dtype=np.int64)
    moments = 0 * ends if times is None else times.dt.epoch("us").fill_null(0).to_numpy(writable=True)
    return _hash_posts(joined, ends, moments)


@kernel
def _hash_posts(joined: Bytes, ends: Ints, times: Ints) -> Hashes:
    hashes = np.empty(len(ends), np.uint64)
    for post in range(len(ends)):
        state = finish(absorb(SEED, times[post]))
        for at in range(ends[post - 1] if post else 0, ends[post]):
            if joined[at] > _SPACE:
                state = absorb(state, joined[at])
        hashes[post] = finish(state)
    return hashes
