"""Texts as one array of bytes, for kernels."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from newsburst.kernels import Bytes, Ints

# Joining fewer texts than this in Polars costs more than it saves.
WORTH_A_QUERY = 1000


def utf8_of(texts: pl.Series | Sequence[str]) -> tuple[Bytes, Ints]:
    """Each text followed by a line break, and where each starts, then the end. None may be null."""
    if isinstance(texts, pl.Series) and len(texts) >= WORTH_A_QUERY:
        joined, sizes = texts.str.join("\n").cast(pl.Binary).item(), texts.str.len_bytes().to_numpy()
    else:
        listed = texts.to_list() if isinstance(texts, pl.Series) else texts
        encoded = [text.encode(errors="replace") for text in listed]
        joined, sizes = b"\n".join(encoded), np.fromiter(map(len, encoded), np.int64)
    text = np.frombuffer(bytearray(joined + b"\n" if len(sizes) else b""), np.uint8)
    return text, np.concatenate([[0], np.cumsum(sizes + 1, dtype=np.int64)])
