"""From the user's tables to posts."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.model.posts import INPUT_PREFIX
from newsburst.sources.columns.choice import choose_columns
from newsburst.sources.dates.order import AmbiguousDateError, DateOrder
from newsburst.sources.dates.swapped import unswapped
from newsburst.sources.finish import finish
from newsburst.sources.formats.sheet import tidy_cells
from newsburst.sources.job import NotPostsError, ReadJob, naming
from newsburst.sources.platforms.platform import NOT_A_POST
from newsburst.sources.times import TimeReader


def posts_from_tables(
    tables: Iterable[pl.LazyFrame], job: ReadJob, cells: bool = False
) -> Iterator[pl.DataFrame]:
    """The batches of one file. Those whose dates are ambiguous wait for `waiting_posts`.

    `cells` says that the tables come from a spreadsheet, with every value as text.
    """
    order = DateOrder(job.options.date_order, more_to_come=True)
    job.pending.orders.append(order)
    for rows in _rows(tables, job):
        rows = tidy_cells(rows, job) if cells else rows
        rows = rows.with_columns(unswapped(rows["time"]))
        try:
            yield _posts(rows, order, job)
        except AmbiguousDateError:
            job.pending.undated.put((job, order), rows)


def waiting_posts(job: ReadJob) -> Iterator[pl.DataFrame]:
    """What the end of the input settles. A file whose own dates leave their order open follows the others."""
    shared = DateOrder(seen={date: way for order in job.pending.orders for date, way in order.seen.items()})
    for (own, order), rows in job.pending.undated:
        with naming(own.origin.name), job.tally.counting(own.origin):
            try:
                order.decide()
            except AmbiguousDateError:
                order.more_to_come = False
                with suppress(NewsburstError):
                    order.given = shared.decide()
            posts = _posts(rows, order, own)
        yield posts
    yield from job.pending.authorless.with_outlets()
    yield from job.pending.withdrawals.standing_posts(job.tally)


def _posts(rows: pl.DataFrame, order: DateOrder, job: ReadJob) -> pl.DataFrame:
    posts = finish(rows, TimeReader(job.options.tz, order), job)
    if job.outlet and job.need_time and len(posts) and not posts["author"].count():
        job.pending.authorless.hold(job.outlet, posts)
        return posts.clear()
    return posts


@contextmanager
def column_errors(what: str) -> Iterator[None]:
    """Typed tables reach Polars as they are, so damage or an odd type shows as one of its errors."""
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).partition("\n")[0]
        raise NewsburstError(f"cannot read this {what} ({cause}); save it again, with plain types.") from None


def _rows(tables: Iterable[pl.LazyFrame], job: ReadJob) -> Iterator[pl.DataFrame]:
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
                job.tally.reject(NOT_A_POST, table.select(pl.len()).collect().item())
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
