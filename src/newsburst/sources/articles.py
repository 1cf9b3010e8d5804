"""Articles from plain text, HTML and EDNIL XML, and from any table or export that posts are read from."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from newsburst.model.posts import TITLE
from newsburst.sources.article import NewsArticle
from newsburst.sources.documents import read_document
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally


def read_articles(inputs: Any, options: ReadOptions, tally: Tally) -> Iterator[NewsArticle]:
    for posts in read_posts(inputs, options, tally, need_time=False, document=read_document):
        titles = posts.get_column(TITLE, default=pl.Series([None] * len(posts)))
        rows = posts.select(
            "id",
            "text",
            "time",
            "lang",
            "link",
            title=titles.cast(pl.String).str.strip_chars().replace("", None),
        )
        yield from (NewsArticle(**row) for row in rows.iter_rows(named=True))
