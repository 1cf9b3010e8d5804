"""An expression for each field of a post that a table has."""

import polars as pl

from newsburst.model.errors import UsageError
from newsburst.model.posts import TITLE
from newsburst.sources.columns.audience import hidden_because
from newsburst.sources.columns.contents import ColumnChoice, cell, identifier, is_true, scalar_columns
from newsburst.sources.columns.names import asked_for, candidates
from newsburst.sources.columns.source import choose_author, choose_link
from newsburst.sources.columns.text import choose_text
from newsburst.sources.columns.time import choose_time
from newsburst.sources.job import NoSuchColumnError, NotPostsError, ReadJob

_LISTS = ("mentions", "hashtags", "urls")


def choose_columns(table: pl.LazyFrame, job: ReadJob) -> dict[str, pl.Expr]:
    schema = table.collect_schema()
    scalars = scalar_columns(schema)

    def by_name(role: str) -> ColumnChoice:
        names = candidates(role, schema if role in ("lang", *_LISTS) else scalars, job.options)[:1]
        return ColumnChoice(names, _field(role, names[0], schema[names[0]]) if names else pl.lit(None))

    text, link = choose_text(table, schema, job.options), choose_link(table, scalars, job.options)
    chosen = {"text": text, "time": choose_time(table, scalars, job), "id": by_name("id")}
    chosen |= {"author": choose_author(table, schema, text, link, job), "link": link}
    chosen |= {role: by_name(role) for role in ("lang", "repost", "reply", *_LISTS)}
    _check({role: choice.names for role, choice in chosen.items()}, list(schema), job)
    job.origin.columns |= {
        role: (" + " if role in ("text", "time") else " or ").join(names)
        for role, (names, _) in chosen.items()
        if names
    }
    fields = {role: value for role, (names, value) in chosen.items() if names or role == "time"}
    if job.document and (titles := candidates("title", scalars, job.options)):
        fields[TITLE] = cell(titles[0])
    hidden = hidden_because(schema, job.options)
    return fields if hidden is None else fields | {"hidden": hidden}


def _check(chosen: dict[str, list[str]], names: list[str], job: ReadJob) -> None:
    listed = ", ".join(repr(name[:30]) for name in names[:15]) + (", ..." if len(names) > 15 else "")
    for role in (role for role in chosen if not chosen[role]):
        needed = role == "text" or (role == "time" and job.need_time)
        # Once a file's columns are known, a later batch of its records may lack an optional one.
        if (asked := asked_for(role, job.options)) and (needed or not job.origin.columns):
            error = NoSuchColumnError if needed else UsageError
            raise error(f"no column is named {asked!r}; pass --{role}-column one of {listed}.")
        if needed:
            raise NotPostsError(f"found no {role} column among {listed}; name it with --{role}-column.")


def _field(role: str, name: str, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_nested():
        if dtype != pl.List(pl.String):
            return pl.lit(None)
        return pl.col(name).list.first() if role == "lang" else pl.col(name)
    if role in ("repost", "reply"):
        return is_true(name)
    if role in _LISTS:
        items = r"""https?://[^\s'",\]]+""" if role == "urls" else r"""[^\s'",;|\[\]#@]+"""
        return pl.when(~cell(name).str.contains("{", literal=True)).then(cell(name)).str.extract_all(items)
    return identifier(name, dtype)
