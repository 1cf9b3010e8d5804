"""The authors of a window's posts, as kernels read them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from newsburst.kernels import Bytes, Hashes, Ints, kernel
from newsburst.text.hashing import SEED, absorb, finish
from newsburst.text.slots import number_keys


class Accounts(NamedTuple):
    names: Bytes
    """Each post's author in UTF-8, followed by a zero byte."""
    offsets: Ints
    numbers: Ints
    """By post; -1 where the author is unknown."""


def read_accounts(authors: pl.Series) -> Accounts:
    if authors.null_count() == len(authors):
        joined = "\0" * len(authors)
    else:
        # Joining a window's names costs less than one query in Polars.
        joined = "\0".join((authors.fill_null("") if authors.null_count() else authors).to_list()) + "\0"
        if joined.count("\0") > len(authors):
            return read_accounts(authors.str.replace_all("\0", "\ufffd", literal=True))
    names = np.frombuffer(bytearray(joined, "utf-8"), np.uint8)
    offsets, hashes = _hash_names(names, len(authors))
    numbers = number_keys(hashes)[0]
    numbers[offsets[1:] - offsets[:-1] == 1] = -1
    return Accounts(names, offsets, numbers)


@kernel
def _hash_names(names: Bytes, n_names: int) -> tuple[Ints, Hashes]:
    offsets, hashes = np.zeros(n_names + 1, np.int64), np.empty(n_names, np.uint64)
    state, name = SEED, 0
    for at in range(len(names)):
        if names[at]:
            state = absorb(state, names[at])
        else:
            offsets[name + 1], hashes[name] = at + 1, finish(state)
            state, name = SEED, name + 1
    return offsets, hashes
