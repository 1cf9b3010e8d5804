"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from pathlib import Path

import fastexcel
import polars as pl

from newsburst.sources.formats.sheet import HEADER_ROWS, find_header, named_header, without_empty_rows
from newsburst.sources.job import NotPostsError, ReadJob


def workbook_tables(path: Path, job: ReadJob) -> Iterator[pl.LazyFrame]:
    """Every sheet that names the columns of posts or, if none does, the longest."""
    job.origin.format = "workbook"
    longest, found = pl.DataFrame(), False
    for sheet in _sheets(path):
        if named_header(_top(sheet), job) is not None:
            found = True
            yield _table(sheet, job)
        elif len(sheet) > len(longest):
            longest = sheet
    if not found and len(longest):
        yield _table(longest, job)


def _sheets(path: Path) -> Iterator[pl.DataFrame]:
    try:
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            yield workbook.load_sheet(name, header_row=None, dtypes="string").to_polars()
    except fastexcel.FastExcelError:
        raise NotPostsError(
            "the workbook is damaged or has a password; save it again as .xlsx or CSV."
        ) from None


def _top(sheet: pl.DataFrame) -> list[list[str]]:
    return [[cell or "" for cell in row] for row in sheet.head(HEADER_ROWS).iter_rows()]


def _table(sheet: pl.DataFrame, job: ReadJob) -> pl.LazyFrame:
    first, names = find_header(_top(sheet), job)
    sheet.columns = names
    # A cell that holds only a clock is stored as a time on Excel's day zero.
    return without_empty_rows(sheet.slice(first).select(pl.all().str.strip_prefix("1899-12-31 ")))
