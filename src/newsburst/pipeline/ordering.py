"""Putting posts in time order, on disk where they are too many for memory."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, NamedTuple

import numpy as np
import polars as pl

from newsburst.model.posts import times_of
from newsburst.pipeline.scratch import scratch_file

# Past the time, the order only has to be the same for every order of the input.
ORDER = ("time", "id", "text", "author", "link")

BYTES_IN_MEMORY = 224 << 20
RUN_BYTES = 64 << 20
# What Polars' estimate leaves out: a pointer in each column of text or lists.
ROW_BYTES = 128
BATCH_ROWS = 50_000
CHUNK_BYTES = 1 << 20
# A merge holds a chunk of each run, so more runs than this are merged in several rounds.
MOST_RUNS = 256
# Compression takes time, which only a large input repays.
UNCOMPRESSED_BYTES = 1 << 30


class Chunk(NamedTuple):
    first_time: int
    offset: int
    size: int


def in_time_order(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Sorted batches. Posts with equal times are in the same one."""
    batches = iter(batches)
    held, is_full = _take(batches, BYTES_IN_MEMORY)
    if not is_full:
        if any(map(len, held)):
            held = [_joined(held).rechunk()]
            yield from _sorted(held[0])
        return
    with scratch_file() as file:
        columns, runs = held[0].clear(), []
        batches = chain((held.pop(0) for _ in range(len(held))), batches)
        while run := _take(batches, RUN_BYTES)[0]:
            columns = _joined([columns, *(batch.clear() for batch in run)])
            runs.append(_write(file, _joined(run).sort("time")))
            run.clear()
        while len(runs) > MOST_RUNS:
            merged = _merge(file, runs[:MOST_RUNS], columns)
            runs = [*runs[MOST_RUNS:], [chunk for posts in merged for chunk in _write(file, posts)]]
        yield from _merge(file, runs, columns)


def _take(batches: Iterator[pl.DataFrame], room: float) -> tuple[list[pl.DataFrame], bool]:
    """Batches until they fill the room, and whether they did."""
    held = []
    for batch in batches:
        held.append(batch)
        if (room := room - batch.estimated_size() - ROW_BYTES * len(batch)) <= 0:
            break
    return held, room <= 0


def _write(file: IO[bytes], posts: pl.DataFrame) -> list[Chunk]:
    chunks = []
    rows = 1 + int(CHUNK_BYTES * len(posts) // max(1, posts.estimated_size()))
    for part in posts.iter_slices(rows):
        offset, packed = file.seek(0, io.SEEK_END), io.BytesIO()
        part.write_ipc(packed, compression="lz4" if offset > UNCOMPRESSED_BYTES else "uncompressed")
        chunks.append(Chunk(part["time"].to_physical()[0], offset, file.write(packed.getbuffer())))
    return chunks


def _merge(file: IO[bytes], runs: list[list[Chunk]], columns: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Whatever is earlier than the next unread chunk can go."""
    chunks = sorted(chain.from_iterable(runs))
    step = max(8, len(runs) // 4)
    held = columns
    for start in range(0, len(chunks), step):
        held = _joined([held, *(_read(file, chunk) for chunk in chunks[start : start + step])])
        if start + step < len(chunks):
            is_due = held["time"].to_physical() < chunks[start + step].first_time
            due, held = held.filter(is_due), held.filter(~is_due)
        else:
            due = held
        if len(due):
            yield from _sorted(due.rechunk())


def _read(file: IO[bytes], chunk: Chunk) -> pl.DataFrame:
    file.seek(chunk.offset)
    return pl.read_ipc(file.read(chunk.size))


def _joined(batches: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(batches, how="diagonal_relaxed")


def _sorted(posts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """A sort by several columns copies their text, so only posts that share a time get one."""
    times = times_of(posts)
    order = np.argsort(times)
    times = times[order]
    is_repeat = times[1:] == times[:-1]
    tied = np.flatnonzero(np.append(is_repeat, False) | np.append(False, is_repeat))
    ties = posts.select(ORDER)[order[tied]].select(pl.arg_sort_by(ORDER, nulls_last=True))
    order[tied] = order[tied][ties.to_series().to_numpy()]
    starts = np.unique(np.searchsorted(times, times[::BATCH_ROWS]))
    for rows in np.split(order, starts[1:]):
        yield posts[rows].rechunk()
