"""What CSV files and workbooks share: a header somewhere near the top, and cells that are all text."""

from collections import Counter
from statistics import median_high

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.sources.columns.contents import NULLS
from newsburst.sources.columns.names import names_posts
from newsburst.sources.job import ReadJob
from newsburst.sources.limits import COLUMNS

HEADER_ROWS = 50


def named_header(rows: list[list[str]], job: ReadJob) -> int | None:
    """The first row that names the columns of posts."""
    return next((i for i, row in enumerate(rows) if names_posts(row, job.options, job.need_time)), None)


def find_header(rows: list[list[str]], job: ReadJob) -> tuple[int, list[str]]:
    """The index of the first row of data, and distinct names for the columns."""
    if max(map(len, rows)) > COLUMNS:
        raise NewsburstError(
            f"the table has more than the limit of {COLUMNS:,} columns; keep those you need."
        )
    at = named_header(rows, job)
    if at is None:
        filled = [sum(map(bool, row)) for row in rows]
        usual = median_high([count for count in filled if count] or [0])
        at = next(i for i, count in enumerate(filled) if count > usual / 2 or not usual)
        if (job.options.text_column or "").isdecimal():  # Columns given by number: there is no header.
            return at, [str(number) for number in range(1, len(rows[at]) + 1)]
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(rows[at], 1):
        name = cell.strip() or f"column {number}"
        while seen[name]:
            seen[name] += 1
            name = f"{name} {seen[name]}"
        seen[name] += 1
        names.append(name)
    return at + 1, names


def without_empty_rows(table: pl.DataFrame) -> pl.LazyFrame:
    return table.filter(pl.any_horizontal(pl.all().str.contains(r"\S"))).lazy()


def tidy_cells(rows: pl.DataFrame, job: ReadJob) -> pl.DataFrame:
    """Undo what spreadsheets and typists do to a post's fields."""
    short = pl.selectors.by_name("time", "id", "author", "link", "lang", require_all=False).str.strip_chars()
    rows = rows.with_columns(pl.when(~short.is_in(NULLS)).then(short))
    if "id" in rows.columns and rows["id"].str.contains(r"['=.,]").any():
        id = pl.col("id").str.replace(r"""^(?:'(\d+)|="(\d+)"|(\d+)\.0)$""", "$1$2$3")
        # An id shown as 1.45E+18 has lost its digits, and would be shared by many posts.
        rows = rows.with_columns(pl.when(~id.str.contains(r"^\d[.,]\d+[eE]\+?\d+$")).then(id))
    # An article's text stays as it is, because offsets point into it.
    return rows.with_columns(pl.col("text").str.strip_chars()) if job.need_time else rows
