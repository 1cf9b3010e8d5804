"""From the user's tables to posts."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.model.posts import INPUT_PREFIX
from newsburst.sources.columns import choose_columns
from newsburst.sources.finish import finish
from newsburst.sources.formats.sheet import tidy_cells
from newsburst.sources.job import Job, NotPostsError
from newsburst.sources.times import AmbiguousDateError, TimeReader


def posts_from_tables(
    tables: Iterable[pl.LazyFrame], job: Job, cells: bool = False
) -> Iterator[pl.DataFrame]:
    """The batches of one file. Those whose dates are ambiguous wait on disk for a date that settles it.

    `cells` says that the tables come from a spreadsheet, with every value as text.
    """
    times = TimeReader(job.options.tz, job.options.date_order)
    waiting: list[Path] = []
    doubt = None
    with ExitStack() as cleanup:
        for rows in _rows(tables, job):
            rows = tidy_cells(rows, job) if cells else rows
            try:
                yield finish(rows, times, job)
            except AmbiguousDateError as error:
                doubt = doubt or error
                folder = waiting[0].parent if waiting else Path(cleanup.enter_context(TemporaryDirectory()))
                waiting.append(folder / str(len(waiting)))
                rows.write_parquet(waiting[-1], compression="lz4")
        if doubt and not times.order:
            raise doubt
        for path in waiting:
            yield finish(pl.read_parquet(path, glob=False), times, job)


@contextmanager
def column_errors(what: str) -> Iterator[None]:
    """Typed tables reach Polars as they are, so damage or an odd type shows as one of its errors."""
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).partition("\n")[0]
        raise NewsburstError(f"cannot read this {what} ({cause}); save it again, with plain types.") from None


def _rows(tables: Iterable[pl.LazyFrame], job: Job) -> Iterator[pl.DataFrame]:
    schema, fields = None, None
    for table in tables:
        own = table.collect_schema()
        table = _with_nested_fields(table, own)
        if own != schema:
            try:
                schema, fields = own, choose_columns(table, job)
            except NotPostsError:
                if fields is None:
                    raise
                job.tally.reject("not a post", table.select(pl.len()).collect().item())
                continue
        kept = [pl.nth(i).alias(INPUT_PREFIX + name) for i, name in enumerate(own) if job.options.keep_input]
        yield table.select(*kept, **(fields or {})).collect(engine="in-memory")


def _with_nested_fields(table: pl.LazyFrame, schema: pl.Schema) -> pl.LazyFrame:
    """Add columns such as "user.name" for the fields of structs."""
    nested = {
        f"{name}.{field.name}": pl.nth(i).struct.field(field.name)
        for i, (name, dtype) in enumerate(schema.items())
        if isinstance(dtype, pl.Struct)
        for field in dtype.fields
    }
    return table.with_columns(**nested) if nested else table
