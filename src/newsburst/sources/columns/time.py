"""The columns that make a post's time."""

import re

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.sources.columns.contents import ColumnChoice, cell
from newsburst.sources.columns.names import candidates, plain
from newsburst.sources.job import ReadJob
from newsburst.sources.times import TimeReader

_CLOCK = r"(?i)[0-9]{1,2}(?:[:h][0-9]{2}|\s?[ap]\.?m\b)"
_HOUR = r"^([01]?[0-9]|2[0-4])(?:\.0|h)?$"
_EPOCH = r"^\s*\d{9,}(?:\.\d+)?\s*$"
_OTHER_TIMES = re.compile(
    "user|account|author|birth|join|collect|retriev|scrap|crawl|fetch|export|window|seen"
)


def choose_time(table: pl.LazyFrame, scalars: list[str], job: ReadJob) -> ColumnChoice:
    """The time stays as it is written."""
    names = _columns(table, scalars, job)
    if len(names) <= 1:
        return ColumnChoice(names, pl.col(names[0]) if names else pl.lit(None, pl.String))
    day, clock, *rest = (cell(name).str.strip_chars() for name in names)
    minute = (
        rest.pop(0).str.strip_suffix(".0").str.zfill(2)
        if candidates("minute", names[2:3], job.options)
        else pl.lit("00")
    )
    clock = pl.coalesce(clock.str.extract(_HOUR) + ":" + minute, clock)
    return ColumnChoice(
        names, pl.concat_str(day.str.replace(r"[ T]00:00(:00)?(\.0+)?$", ""), clock, *rest, separator=" ")
    )


def _columns(table: pl.LazyFrame, scalars: list[str], job: ReadJob) -> list[str]:
    named = candidates("time", scalars, job.options)
    if len(named) == 1 or job.options.time_column:
        return named
    if not named and not job.need_time:
        return []
    others = [name for name in scalars if not _OTHER_TIMES.search(plain(name))]
    sample = (
        table.select(pl.selectors.by_name(named or others)).head(200).collect().cast(pl.String, strict=False)
    )
    values = {column.name: column.drop_nulls() for column in sample}
    if not named:  # Any large number would pass for an epoch time, so a nameless one must be written out.
        values = {name: column for name, column in values.items() if _mostly(column, r"\d[-/:]\d")}
    dated = [name for name, column in values.items() if _is_dated(column, job)]
    if not dated or (not named and len(dated) > 1):
        return named[:1]
    for name in dated:
        if _mostly(values[name], _CLOCK + r"|\d{9}") and not _mostly(values[name], r"[ T]00:00:00"):
            epochs = (other for other in dated if other != name and _mostly(values[other], _EPOCH))
            return [
                next((epoch for epoch in epochs if _differ_by_zone(sample[name], sample[epoch], job)), name)
            ]
    clocks = [name for name, column in values.items() if _mostly(column, r"^\s*(?:[^\d\s]+\s*)?" + _CLOCK)]
    hours = [name for name, column in values.items() if _mostly(column.str.strip_chars(), _HOUR)]
    return dated[:1] + (clocks[:1] or (hours and hours[:1] + candidates("minute", scalars, job.options)[:1]))


def _mostly(values: pl.Series, pattern: str) -> bool:
    return values.str.contains(pattern).sum() > len(values) / 2


def _is_dated(values: pl.Series, job: ReadJob) -> bool:
    try:
        return TimeReader(job.options.tz, job.options.date_order).read(values).count() > len(values) / 2
    except NewsburstError:  # They are dates, in an order that is not known yet.
        return True


def _differ_by_zone(local: pl.Series, epoch: pl.Series, job: ReadJob) -> bool:
    """Whether both tell one moment, the first by the clock of whichever computer wrote it."""
    for order in ("dmy", "mdy"):
        reader = TimeReader(job.options.tz, job.options.date_order or order)
        gaps = (reader.read(local) - reader.read(epoch)).dt.total_seconds().drop_nulls()
        if ((gaps.abs() <= 26 * 3600) & ((gaps + 60) % 900 <= 60)).sum() > 0.9 * len(gaps):
            return True
    return False
