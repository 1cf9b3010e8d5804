"""From a past corpus to a saved background."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as changed
from datetime import UTC
from os import fspath
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from msgspec import to_builtins

from newsburst.background.counts import ALL_POSTS, Counts
from newsburst.background.saved import (
    HISTORY_COLUMNS,
    KIND,
    PHRASE_COLUMNS,
    Contents,
    SavedBackground,
    open_background,
)
from newsburst.background.sums import Sums
from newsburst.background.table import FileName, check_target, describe, write_table
from newsburst.detection.context import WindowContext
from newsburst.detection.paper.segment import segment, segment_counts
from newsburst.kernels import Ints
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.model.posts import microseconds, times_of
from newsburst.pipeline.api import plan
from newsburst.pipeline.contexts import contexts, posts_in
from newsburst.pipeline.job import Job
from newsburst.pipeline.scratch import scratch_file
from newsburst.pipeline.slices import slices
from newsburst.pipeline.workers import Progress, open_workers, unheard
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally


class BuiltBackground(NamedTuple):
    tally: Tally
    windows: int
    posts: int
    phrases: int


class _Bucket(NamedTuple):
    edges: tuple[int, int]
    span: tuple[int, int]
    phrases: Counts
    history: Counts


def build_background(
    posts: Any,
    output: FileName,
    *,
    extend: bool = False,
    replace: bool = False,
    progress: Progress = unheard,
    **options: Any,
) -> BuiltBackground:
    """`options` are those of `newsburst.detect` that choose and read posts, and `anchors` and `cluster`."""
    if extend and replace:
        raise UsageError("--extend keeps what the background holds and --replace drops it; choose one.")
    exists = check_target(output, KIND)
    earlier = open_background(output) if exists and extend else None
    job = _plan(posts, output, earlier, options)
    contents = earlier.contents if earlier else Contents(job.settings.window, job.settings.tz, [], 0, [])
    guarded: list[tuple[int, int]] = []
    if exists and not (extend or replace):
        with suppress(NewsburstError):  # One that cannot be read is no loss.
            guarded = open_background(output).contents.spans

    firsts = np.array([first for first, _ in contents.spans], np.int64)
    spans: list[tuple[int, int]] = []
    totals, windows, done = [], contents.windows, 0
    with open_workers(job.cluster) as workers, scratch_file() as scratch:
        sums = Sums(scratch)
        parts = slices(_new_posts(job, earlier, progress), changed(job.settings, since=None), job.tally)
        counted = contexts(parts, job.settings, False, workers)
        for bucket in workers.map(_bucket, counted, posts=posts_in):
            if guarded and not spans and guarded[0][1] < bucket.edges[0]:
                raise _would_lose(output)
            width = PHRASE_COLUMNS.start + bucket.phrases.values.shape[1]
            sums.add(bucket.phrases.keys, _widened(bucket.phrases.values, PHRASE_COLUMNS, width))
            # Equation 14 takes one term from a window, also from one whose posts come in two goes.
            if not np.diff(np.searchsorted(firsts, bucket.edges)).item():
                sums.add(bucket.history.keys, _widened(bucket.history.values, HISTORY_COLUMNS, width))
                windows += 1
            spans.append(bucket.span)
            totals.append(bucket.phrases.totals)
            done += bucket.phrases.totals[ALL_POSTS]
            progress("Counting phrases", done, job.tally.posts)
        if not spans and not earlier:
            raise NewsburstError(f"{job.tally.summary()} None is left to count; widen the choice of posts.")
        if guarded and guarded[-1][0] >= bucket.edges[1]:
            raise _would_lose(output)
        if earlier:
            totals.append(np.array(contents.totals))
            for part in earlier.table.parts():
                sums.add(*part)
            earlier.table.close()
        total = np.sum(totals, axis=0).tolist()
        contents = Contents(contents.window, contents.tz, total, windows, _united(contents.spans + spans))
        rows = write_table(output, KIND, sums.parts(), to_builtins(contents))
    return BuiltBackground(job.tally, windows, total[ALL_POSTS], rows)


def _plan(posts: Any, output: FileName, earlier: SavedBackground | None, options: dict[str, Any]) -> Job:
    given = {name: value for name, value in options.items() if value is not None}
    if not earlier:
        return plan(posts, **given)
    window, tz = earlier.contents.window, earlier.contents.tz
    defaults: dict[str, Any] = {"window": window, "tz": tz}
    job = plan(posts, **defaults | given, background=fspath(output))
    if (job.settings.window, job.settings.tz) != (window, tz):
        raise UsageError(
            f"{describe(output)} has windows of {window.total_seconds() / 3600:g}h in {tz}; "
            "leave out --window and --tz to extend it."
        )
    return job


def _new_posts(job: Job, earlier: SavedBackground | None, progress: Progress) -> Iterator[pl.DataFrame]:
    for posts in read_posts(job.inputs, job.reading, job.tally):
        progress("Reading", job.tally.bytes_done, job.tally.bytes_total)
        if job.settings.since:
            posts = posts.filter(pl.col("time") >= job.settings.since.astimezone(UTC))
        if earlier and (counted := earlier.covers(times_of(posts))).any():
            job.tally.skipped["from a time that the background holds"] += int(counted.sum())
            posts = posts.filter(~counted)
        yield posts


def _bucket(context: WindowContext) -> _Bucket:
    window = context.window
    edges = microseconds(window.start), microseconds(window.end)
    span = int(window.times[0]), int(window.times[-1])
    return _Bucket(edges, span, window.counts, segment_counts(segment(context)))


def _widened(values: Ints, columns: slice, width: int) -> Ints:
    rows = np.zeros((len(values), width), np.int64)
    rows[:, columns] = values
    return rows


def _united(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    united: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if united and first <= united[-1][1]:
            united[-1] = united[-1][0], max(last, united[-1][1])
        else:
            united.append((first, last))
    return united


def _would_lose(output: FileName) -> NewsburstError:
    return NewsburstError(
        f"{describe(output)} holds days that this input lacks; add to it with --extend, or pass --replace."
    )
