"""Finding a post's fields among a table's columns."""

import re

import polars as pl

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.sources.job import Job, NoSuchColumnError, NotPostsError
from newsburst.sources.names import TEXT_ROLES, asked_for, candidates, plain
from newsburst.sources.times import TimeReader

_OPTIONAL = ("id", "author", "link", "lang", "repost", "reply", "mentions", "hashtags", "urls")
_CLOCK = r"[0-9]{1,2}[:h][0-9]{2}"
_OTHER_TIMES = re.compile(
    "user|account|author|birth|join|collect|retriev|scrap|crawl|fetch|export|window|seen"
)


def choose_columns(table: pl.LazyFrame, job: Job) -> dict[str, pl.Expr]:
    """An expression for each field that the table has. The time stays as it is written."""
    schema = table.collect_schema()
    scalars = [name for name, dtype in schema.items() if not dtype.is_nested()]
    chosen = {"text": _text_columns(schema, scalars, job), "time": _time_columns(table, scalars, job)}
    for role in _OPTIONAL:
        names = schema if role in ("lang", "mentions", "hashtags", "urls") else scalars
        chosen[role] = candidates(role, names, job.options)[:1]
    _check(chosen, list(schema), job)
    job.origin.columns |= {role: " + ".join(names) for role, names in chosen.items() if names}
    fields = {role: _field(role, names[0], schema[names[0]]) for role in _OPTIONAL if (names := chosen[role])}
    fields["text"] = _text(chosen["text"], job)
    if len(chosen["time"]) > 1:
        day, *clock = (pl.col(name).cast(pl.String).str.strip_chars() for name in chosen["time"])
        fields["time"] = pl.concat_str(day.str.replace(r"[ T]00:00(:00)?(\.0+)?$", ""), *clock, separator=" ")
    else:
        fields["time"] = pl.col(chosen["time"]) if chosen["time"] else pl.lit(None, pl.String)
    return fields


def _check(chosen: dict[str, list[str]], names: list[str], job: Job) -> None:
    listed = ", ".join(repr(name[:30]) for name in names[:15]) + (", ..." if len(names) > 15 else "")
    for role in (role for role in chosen if not chosen[role]):
        needed = role == "text" or (role == "time" and job.need_time)
        # Once a file's columns are known, a later batch of its records may lack an optional one.
        if (asked := asked_for(role, job.options)) and (needed or not job.origin.columns):
            error = NoSuchColumnError if needed else UsageError
            raise error(f"no column is named {asked!r}; pass --{role}-column one of {listed}.")
        if needed:
            raise NotPostsError(f"found no {role} column among {listed}; name it with --{role}-column.")


def _text_columns(schema: pl.Schema, scalars: list[str], job: Job) -> list[str]:
    if job.options.text_column:
        return candidates("text", scalars, job.options)
    worded = [name for name in scalars if not schema[name].is_numeric()]
    title, full, text, summary = (candidates(role, worded, job.options) for role in TEXT_ROLES)
    return title[:1] + ((full + text[:1]) or summary[:1])


def _text(names: list[str], job: Job) -> pl.Expr:
    parts = [pl.col(name).cast(pl.String) for name in names]
    if len(parts) == 1:
        return parts[0]
    parts = [pl.when(part.str.contains(r"\S")).then(part) for part in parts]
    if job.options.text_column:
        return pl.concat_str(parts, separator="\n", ignore_nulls=True)
    if not candidates("title", names, job.options):
        return pl.coalesce(parts)
    title, body = parts[0], pl.coalesce(parts[1:])
    titled = pl.concat_str(title, body, separator="\n", ignore_nulls=True)
    # A monitoring service makes a post's title from its first words.
    return pl.when(body.str.starts_with(title.str.strip_chars_end(".… "))).then(body).otherwise(titled)


def _time_columns(table: pl.LazyFrame, scalars: list[str], job: Job) -> list[str]:
    named = candidates("time", scalars, job.options)
    if len(named) == 1 or job.options.time_column:
        return named
    if not named and not job.need_time:
        return []
    others = [name for name in scalars if not _OTHER_TIMES.search(plain(name))]
    sample = table.select(named or others).head(200).collect()
    values = {column.name: column.drop_nulls().cast(pl.String, strict=False) for column in sample}
    if not named:  # Any large number would pass for an epoch time, so a nameless one must be written out.
        values = {
            name: column for name, column in values.items() if _mostly(column.str.contains(r"\d[-/:]\d"))
        }
    dated = [name for name, column in values.items() if _mostly(_readable(column, job))]
    if not dated or (not named and len(dated) > 1):
        return named[:1]
    for name in dated:
        if _mostly(
            values[name].str.contains(_CLOCK + r"|\d{9}") & ~values[name].str.contains(r"[ T]00:00:00")
        ):
            return [name]
    clocks = [name for name, column in values.items() if _mostly(column.str.contains(r"^\s*" + _CLOCK))]
    return dated[:1] + clocks[:1]


def _mostly(flags: pl.Series) -> bool:
    return flags.sum() > len(flags) / 2


def _readable(values: pl.Series, job: Job) -> pl.Series:
    try:
        return TimeReader(job.options.tz, job.options.date_order).read(values).is_not_null()
    except NewsburstError:  # They are dates, in an order that is not known yet.
        return values.is_not_null()


def _field(role: str, name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.col(name)
    if dtype.is_nested():
        if dtype != pl.List(pl.String):
            return pl.lit(None)
        return column.list.first() if role == "lang" else column
    if role in ("repost", "reply"):
        words = column.cast(pl.String).str.strip_chars().str.to_lowercase()
        return words.is_in(["true", "1", "1.0", "yes"])
    if dtype.is_float():  # Past 2^53 a float has lost an id's last digits.
        column = pl.when(column.abs() < 2**53).then(column)
        return column.cast(pl.String).str.strip_suffix(".0")
    column = column.cast(pl.String)
    if role in ("mentions", "hashtags", "urls"):
        items = r"""https?://[^\s'",\]]+""" if role == "urls" else r"""[^\s'",;|\[\]#@]+"""
        return pl.when(~column.str.contains("{", literal=True)).then(column).str.extract_all(items)
    return column
