"""Whatever the user has, as batches of posts."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from io import IOBase
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.sources.clippings import clipping_posts
from newsburst.sources.files import Batches, file_posts, is_hidden, posts_among
from newsburst.sources.formats.objects import table_of_pandas
from newsburst.sources.job import Document, ReadJob
from newsburst.sources.options import ReadOptions
from newsburst.sources.outlets import outlet_of
from newsburst.sources.platforms.platform import NOT_A_POST
from newsburst.sources.tables import column_errors, posts_from_tables, waiting_posts
from newsburst.sources.tally import Origin, Tally, by_count

_BATCH_RECORDS, _BATCH_ROWS = 20_000, 500_000
_LARGE_LOSS = 0.2
log = logging.getLogger("newsburst")


def read_posts(
    inputs: Any,
    options: ReadOptions,
    tally: Tally,
    *,
    need_time: bool = True,
    document: Document | None = None,
) -> Batches:
    """Batches in `POST_SCHEMA`, in which every post has an id, a text and, if needed, a time.

    `inputs` is a path, a folder, "-", a Polars or pandas frame, a list of those, or an iterable of dicts.
    Rows that make no post are counted in `tally`; it is an error if none does.
    """
    found, job = False, ReadJob(options, tally, need_time, document=document)
    for posts in chain(_batches(inputs, job), waiting_posts(job), clipping_posts(job)):
        if len(posts):
            found = True
            yield posts
    if not found:
        raise NewsburstError(_why_nothing(tally))
    _tell_losses(tally.origins)


def _batches(inputs: Any, job: ReadJob) -> Batches:
    if _is_path(inputs) or is_frame(inputs):
        inputs = [inputs]
    # An open file or a column of texts would pass for a list of paths.
    is_column = hasattr(inputs, "dtype") and hasattr(inputs, "name")
    if not isinstance(inputs, Iterable) or isinstance(inputs, bytes | Mapping | IOBase) or is_column:
        kind = type(inputs).__name__
        raise UsageError(f"Cannot read posts from a {kind}; give paths, a frame or a list of dicts.")
    items = iter(inputs)
    first = list(islice(items, 1))
    if first and isinstance(first[0], Mapping):
        yield from _record_posts(chain(first, items), job)
        return
    sources = [*first, *items]
    if not all(_is_path(source) or is_frame(source) for source in sources):
        raise UsageError("Cannot read posts from this list; give paths, frames or dicts.")
    if any(isinstance(source, str) and not source for source in sources):
        raise UsageError("An input's name is empty; write . to read the current folder.")
    paths = [Path(os.path.expanduser(source)) for source in sources if _is_path(source)]  # noqa: PTH111
    files = {path: files_in(path) for path in paths}
    every_file = list(chain.from_iterable(files.values()))
    if len(paths) == len(sources) and all(path.is_file() for path in every_file):
        job.tally.bytes_total = sum(path.stat().st_size for path in every_file)
    job = replace(job, among_others=len(every_file) > 1)
    for path, inside in files.items():
        if path.is_dir():
            places = {file: file.relative_to(path) for file in inside}
            jobs = {
                file: replace(job, outlet=outlet_of(place), place=place) for file, place in places.items()
            }
            yield from posts_among((partial(file_posts, *one) for one in jobs.items()), str(path), job.tally)
        else:
            yield from file_posts(path, job)
    for frame in filter(is_frame, sources):
        origin = Origin("frame")
        with column_errors("frame"):
            yield from posts_from_tables(frame_slices(frame), replace(job, origin=origin))
        job.tally.origins.append(origin)


def frame_slices(frame: Any) -> Iterator[pl.LazyFrame]:
    if isinstance(frame, pl.LazyFrame):
        return map(pl.DataFrame.lazy, frame.collect_batches(chunk_size=_BATCH_ROWS))
    table = frame if isinstance(frame, pl.DataFrame) else table_of_pandas(frame)
    return map(pl.DataFrame.lazy, table.iter_slices(_BATCH_ROWS))


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def is_frame(source: Any) -> bool:
    return isinstance(source, pl.DataFrame | pl.LazyFrame) or hasattr(source, "itertuples")


def files_in(path: Path) -> list[Path]:
    if path.is_dir():
        inside = sorted(path.rglob("*"))
        return [file for file in inside if file.is_file() and not is_hidden(file.relative_to(path).parts)]
    # Said before any reading, so that a mistyped last path costs no time.
    if str(path).startswith(("http:", "https:")) and not path.exists():
        raise NewsburstError("Addresses are not read here; download the file, or follow a feed with `watch`.")
    if str(path) != "-" and not path.exists():
        raise NewsburstError(f"{path}: no such file or folder; check the path.")
    return [path]


def _record_posts(records: Iterator[Any], job: ReadJob) -> Batches:
    from newsburst.sources.records import dict_posts

    def batches() -> Iterator[list[Mapping[Any, Any]]]:
        while batch := list(islice(records, _BATCH_RECORDS)):
            dicts = [record for record in batch if type(record) is dict or isinstance(record, Mapping)]
            job.tally.reject(NOT_A_POST, len(batch) - len(dicts))
            yield dicts

    job.tally.origins.append(job.origin)
    yield from dict_posts(filter(None, batches()), job)


def _tell_losses(origins: list[Origin]) -> None:
    """The totals of a large input would hide a file that was mostly misread."""
    lossy = [
        origin
        for origin in origins
        if origin.rows and origin.lost.total() >= max(2, _LARGE_LOSS * origin.rows)
    ]
    for origin in sorted(lossy, key=lambda origin: -origin.lost.total())[:10]:
        lost = f"{origin.lost.total():,} of its {origin.rows:,} rows"
        log.warning("%s lost %s: %s.", origin.name, lost, by_count(origin.lost))
    if len(lossy) > 10:
        log.warning("%d more files lost a fifth of their rows or more.", len(lossy) - 10)


def _why_nothing(tally: Tally) -> str:
    where = tally.origins[-1].name if len(tally.origins) == 1 else "input"
    if tally.unreadable_time is not None:
        return (
            f"{where}: no time could be read, such as {tally.unreadable_time!r}; "
            "name another column with --time-column, or write times like 2024-03-31 14:05."
        )
    if tally.skipped:
        remedy = tally.advice() or " check the file and its columns."
        return f"{where}: no row makes a post ({tally.reasons()});{remedy}"
    return f"{where}: there are no rows; give a file that holds posts."
