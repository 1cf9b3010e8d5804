"""`newsburst.detect`, and the options that it shares with the command."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from datetime import date, datetime
from inspect import signature
from io import IOBase
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec

import polars as pl

from newsburst.background.table import FileName
from newsburst.detection.presets import Stage
from newsburst.model.errors import UsageError
from newsburst.pipeline.collector import Collector
from newsburst.pipeline.forks import refuse_forked
from newsburst.pipeline.job import Job
from newsburst.pipeline.options import SharedOptions
from newsburst.pipeline.results import Events, Provenance
from newsburst.report.posts_out import check_suffix
from newsburst.sources.dates.order import AmbiguousDateError
from newsburst.sources.options import ReadOptions
from newsburst.sources.times import TimeReader

Options = ParamSpec("Options")
Moment = str | date | datetime


@dataclass(frozen=True)
class DetectOptions(SharedOptions):
    posts: Any
    _: KW_ONLY
    preset: str = "default"
    since: Moment | None = None
    until: Moment | None = None
    all: bool = False
    db: FileName | None = None
    posts_out: FileName | None = None
    cluster: str | None = None
    stage: Stage | None = None

    def job(self) -> Job:
        refuse_forked()
        reading = replace(self.reading(), keep_input=self.posts_out is not None)
        settings = replace(
            self.settings(),
            preset=self.preset,
            since=_moment(self.since, "--since", reading),
            until=_moment(self.until, "--until", reading),
            keep_rejected=self.all,
            stage=self.stage,
        )
        selection = self.selection()
        if self.posts_out is not None:
            check_suffix(Path(self.posts_out))
        db, posts_out = _path(self.db), _path(self.posts_out)
        return Job(_reusable(self.posts), reading, settings, selection, db, posts_out, self.cluster)


def plan(posts: Any, **options: Any) -> Job:
    """Check the options of a run, without reading any post."""
    return DetectOptions(posts, **options).job()


def _to_the_end(accept: Callable[Options, DetectOptions]) -> Callable[Options, Events]:
    def detect(*posts: Options.args, **options: Options.kwargs) -> Events:
        """Find the events in posts: paths, a Polars or pandas frame, or an iterable of dicts.

        The result's `stories` are the same happenings, followed across windows.
        A post needs a time and a text. The options are those of `newsburst detect`, with underscores.
        `stage(context, judged)` may revise each window's verdicts before they become events.
        Wrong options raise `UsageError`, and input that holds no posts raises `NewsburstError`.
        """
        job = accept(*posts, **options).job()
        collector = Collector(job.settings)
        events = list(chain.from_iterable(job.windows(collector)))
        first, *others = job.notices()
        log = logging.getLogger("newsburst")
        # Python shows only warnings unless told otherwise, and these two must not pass unseen.
        log.log(logging.WARNING if job.tally.skipped.total() or not others else logging.INFO, "%s", first)
        for notice in others:
            log.info("%s", notice)
        inputs = [path.resolve() for path in job.paths]
        return Events(events, Provenance(job.tally, job.reading, inputs, collector))

    detect.__qualname__ = "detect"
    vars(detect)["__signature__"] = signature(accept).replace(return_annotation=Events)
    return detect


detect = _to_the_end(DetectOptions)


def _path(location: FileName | None) -> Path | None:
    return None if location is None else Path(location).expanduser()


def _reusable(posts: Any) -> Any:
    """Paths are looked at before they are read, which would use up an iterator such as `Path.glob`'s."""
    if isinstance(posts, set | frozenset):
        return sorted(posts, key=str)
    if not isinstance(posts, Iterator) or isinstance(posts, IOBase):
        return posts
    for first in posts:
        return [first, *posts] if isinstance(first, str | PathLike) else chain([first], posts)
    return []


def _moment(value: Moment | None, flag: str, reading: ReadOptions) -> datetime | None:
    if value is None:
        return None
    written = value.isoformat() if isinstance(value, date) else str(value)
    try:
        moment: datetime | None = TimeReader(reading.tz, reading.date_order).read(pl.Series([written])).item()
    except AmbiguousDateError:
        moment = None
    if moment is None:
        raise UsageError(f"Cannot read {flag} {written!r}; write it like 2024-03-31 or 2024-03-31T14:05.")
    return moment
