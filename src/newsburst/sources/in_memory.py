"""What a program holds: texts, or the rows of a frame."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from io import IOBase
from itertools import chain
from typing import Any

import polars as pl

from newsburst.model.errors import UsageError
from newsburst.model.posts import INPUT_PREFIX, POST_SCHEMA
from newsburst.sources.article import NewsArticle
from newsburst.sources.formats.objects import cell_text
from newsburst.sources.job import ReadJob
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import frame_slices, is_frame
from newsburst.sources.tables import column_errors, posts_from_tables, waiting_posts
from newsburst.sources.tally import Tally

_ROW, _FIELDS = "newsburst row", ("id", "text", "time", "lang", "link")


def articles_in(held: Any, options: ReadOptions) -> list[NewsArticle]:
    """One for each item or row, in order. Where the text is missing, it is empty."""
    if is_frame(held):
        rows = posts_by_row(held, options).select(_FIELDS)
        rows = rows.with_columns(pl.col("id", "text").fill_null(""))
        return [NewsArticle(**row) for row in rows.iter_rows(named=True)]
    if not isinstance(held, Iterable) or isinstance(held, bytes | Mapping | IOBase):
        raise _no_text(held)
    return [NewsArticle("", _text(item)) for item in held]


def posts_by_row(frame: Any, options: ReadOptions, need_time: bool = False) -> pl.DataFrame:
    """A post for each row of the frame, in order. That of a row which makes none is all null."""
    # The answers go back beside the caller's own rows, so none is held back as private.
    job = ReadJob(replace(options, keep_input=True, include_private=True), Tally(), need_time)
    tables, n_rows, row = [], 0, INPUT_PREFIX + _ROW
    with column_errors("frame"):
        for table in frame_slices(frame):
            tables.append(table.with_row_index(_ROW, n_rows))
            n_rows += table.select(pl.len()).collect().item()
        rows = pl.DataFrame(height=n_rows).with_row_index(row)
        found = [rows.clear().hstack(POST_SCHEMA.to_frame())]
        found += (
            own.select(row, *POST_SCHEMA) for own in chain(posts_from_tables(tables, job), waiting_posts(job))
        )
    return rows.join(pl.concat(found), on=row, how="left", maintain_order="left").drop(row)


def _text(item: object) -> str:
    if isinstance(item, str):
        return item
    if cell_text(item) is not None:
        raise _no_text(item)
    return ""


def _no_text(value: object) -> UsageError:
    return UsageError(f"Cannot extract from a {type(value).__name__}; give a string, strings or a frame.")
