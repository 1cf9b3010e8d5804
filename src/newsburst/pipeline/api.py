"""`newsburst.detect`, and the options that it shares with the command."""

import logging
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, timedelta, tzinfo
from inspect import signature
from io import IOBase
from itertools import chain
from os import PathLike, fspath
from pathlib import Path
from typing import Any, ParamSpec

import polars as pl

from newsburst.model.errors import UsageError
from newsburst.model.settings import Settings, parse_duration
from newsburst.pipeline.collector import Collector
from newsburst.pipeline.forks import refuse_forked
from newsburst.pipeline.job import Job
from newsburst.pipeline.results import Events, Provenance
from newsburst.pipeline.selection import Selection, listed
from newsburst.report.posts_out import check_suffix
from newsburst.sources.options import ReadOptions
from newsburst.sources.times import AmbiguousDateError, TimeReader

Options = ParamSpec("Options")
Location = str | PathLike[str]
Moment = str | date | datetime
Words = str | Iterable[str]


def plan(
    posts: Any,
    *,
    window: str | timedelta = "1d",
    tz: str | tzinfo = "UTC",
    preset: str = "default",
    lang: str | None = None,
    only_lang: Words | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
    all: bool = False,
    query: Words | None = None,
    exclude: Words | None = None,
    type: Words | None = None,
    country: Words | None = None,
    frames: bool = True,
    anchors: Location | None = None,
    background: Location | None = None,
    filter: Location | None = None,
    db: Location | None = None,
    posts_out: Location | None = None,
    cluster: str | None = None,
    time_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    author_column: str | None = None,
    link_column: str | None = None,
    lang_column: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    include_private: bool = False,
) -> Job:
    """Check the options of a run, without reading any post."""
    refuse_forked()
    tz = str(tz)
    columns = (time_column, text_column, id_column, author_column, link_column, lang_column)
    reading = ReadOptions(
        *columns, tz, date_order, encoding, include_private, keep_input=posts_out is not None
    )
    settings = Settings(
        window=parse_duration(window),
        tz=tz,
        preset=preset,
        lang=None if lang is None else language_code(lang),
        only_lang=tuple(map(language_code, listed(only_lang))),
        since=_moment(since, "--since", reading),
        until=_moment(until, "--until", reading),
        keep_rejected=all,
        frames=frames,
        anchors=None if anchors is None else fspath(anchors),
        background=None if background is None else fspath(background),
        filter=None if filter is None else fspath(filter),
    )
    selection = selection_of(query, exclude, type, country, frames)
    if posts_out is not None:
        check_suffix(Path(posts_out))
    return Job(_reusable(posts), reading, settings, selection, _path(db), _path(posts_out), cluster)


def _to_the_end(make_job: Callable[Options, Job]) -> Callable[Options, Events]:
    def detect(*posts: Options.args, **options: Options.kwargs) -> Events:
        """Find the events in posts: paths, a Polars or pandas frame, or an iterable of dicts.

        The result's `stories` are the same happenings, followed across windows.
        A post needs a time and a text. The options are those of `newsburst detect`, with underscores.
        Wrong options raise `UsageError`, and input that holds no posts raises `NewsburstError`.
        """
        job = make_job(*posts, **options)
        collector = Collector(job.settings)
        events = list(chain.from_iterable(job.windows(collector)))
        first, *others = job.notices()
        log = logging.getLogger("newsburst")
        # Python shows only warnings unless told otherwise, and these two must not pass unseen.
        log.log(logging.WARNING if job.tally.skipped.total() or not others else logging.INFO, "%s", first)
        for notice in others:
            log.info("%s", notice)
        return Events(
            events, Provenance(job.tally, job.settings.tz, [path.resolve() for path in job.paths], collector)
        )

    detect.__qualname__ = "detect"
    vars(detect)["__signature__"] = signature(make_job).replace(return_annotation=Events)
    return detect


detect = _to_the_end(plan)


def _path(location: Location | None) -> Path | None:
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


def selection_of(
    query: Words | None, exclude: Words | None, type: Words | None, country: Words | None, frames: bool
) -> Selection:
    if (type or country) and not frames:
        raise UsageError("--type and --country select by frame; leave out --no-frames.")
    return Selection(query or (), exclude or (), type or (), country or ())


def language_code(code: str) -> str:
    primary = code.strip().lower().replace("_", "-").partition("-")[0]
    if not (primary.isascii() and primary.isalpha() and len(primary) in (2, 3)):
        raise UsageError(f"{code!r} is not a language code; write it like en, hi or pt.")
    return primary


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
