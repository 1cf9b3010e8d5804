"""Putting posts in time order, on disk where they are too many for memory."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, NamedTuple

import polars as pl

from newsburst.pipeline.scratch import scratch_file

# Past the time, the order only has to be the same for every order of the input.
ORDER = ("time", "id", "text", "author", "link")

BYTES_IN_MEMORY = 150 << 20
RUN_BYTES = 48 << 20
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
        if held:
            yield _sorted(_joined(held))
        return
    with scratch_file() as file:
        columns, runs = held[0].clear(), []
        while held:
            columns = _joined([columns, *(batch.clear() for batch in held)])
            runs.append(_write(file, _joined(held).sort("time")))
            held.clear()
            held, _ = _take(batches, RUN_BYTES)
        while len(runs) > MOST_RUNS:
            merged = _merge(file, runs[:MOST_RUNS], columns)
            runs = [*runs[MOST_RUNS:], [chunk for posts in merged for chunk in _write(file, posts)]]
        yield from _merge(file, runs, columns)


def _take(batches: Iterator[pl.DataFrame], room: float) -> tuple[list[pl.DataFrame], bool]:
    """Batches until they fill the room, and whether they did."""
    held = []
    for batch in batches:
        held.append(batch)
        if (room := room - batch.estimated_size()) <= 0:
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
            yield _sorted(due)


def _read(file: IO[bytes], chunk: Chunk) -> pl.DataFrame:
    file.seek(chunk.offset)
    return pl.read_ipc(file.read(chunk.size))


def _joined(batches: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(batches, how="diagonal_relaxed")


def _sorted(posts: pl.DataFrame) -> pl.DataFrame:
    return posts.sort(ORDER, nulls_last=True).rechunk()
