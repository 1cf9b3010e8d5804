"""Articles that a program holds: texts, or the rows of a frame."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from io import IOBase
from itertools import chain
from typing import Any

import polars as pl

from newsburst.model.errors import UsageError
from newsburst.model.posts import INPUT_PREFIX
from newsburst.sources.article import NewsArticle
from newsburst.sources.formats.objects import cell_text
from newsburst.sources.job import ReadJob
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import frame_slices, is_frame
from newsburst.sources.tables import column_errors, posts_from_tables, waiting_posts
from newsburst.sources.tally import Tally

_ROW, _FIELDS = "newsburst row", ("id", "text", "time", "lang")


def articles_in(held: Any, options: ReadOptions) -> list[NewsArticle]:
    """One for each item or row, in order. Where the text is missing, it is empty."""
    if is_frame(held):
        with column_errors("frame"):
            return _rows(held, options)
    if not isinstance(held, Iterable) or isinstance(held, bytes | Mapping | IOBase):
        raise _no_text(held)
    return [NewsArticle("", _text(item)) for item in held]


def _rows(frame: Any, options: ReadOptions) -> list[NewsArticle]:
    articles: list[NewsArticle] = []
    tables = []
    for table in frame_slices(frame):
        tables.append(table.with_row_index(_ROW, len(articles)))
        articles += [NewsArticle("", "")] * table.select(pl.len()).collect().item()
    # The answers go back beside the caller's own rows, so none is held back as private.
    job = ReadJob(replace(options, keep_input=True, include_private=True), Tally(), need_time=False)
    for posts in chain(posts_from_tables(tables, job), waiting_posts(job)):
        for row, *fields, link in posts.select(INPUT_PREFIX + _ROW, *_FIELDS, "link").iter_rows():
            articles[row] = NewsArticle(**dict(zip(_FIELDS, fields, strict=True)), link=link)
    return articles


def _text(item: object) -> str:
    if isinstance(item, str):
        return item
    if cell_text(item) is not None:
        raise _no_text(item)
    return ""


def _no_text(value: object) -> UsageError:
    return UsageError(f"Cannot extract from a {type(value).__name__}; give a string, strings or a frame.")
