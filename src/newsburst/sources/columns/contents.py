"""What a table's columns hold, as far as that says which of them is a post's text, author or link."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

_GLANCE_ROWS = 200
NULLS = ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "NaN", "nan", "NaT", "None", "\\N"]
_FLAG = r"(?i)^(?:true|false|yes|no)$"


class ColumnChoice(NamedTuple):
    """The columns that a field comes from, and how."""

    names: list[str]
    value: pl.Expr


class ValueCounts(NamedTuple):
    """How many values a column has, how many of them could be the field, and how many of those differ."""

    given: int
    filled: int
    distinct: int

    @property
    def is_constant(self) -> bool:
        return self.distinct == 1 and self.filled > 2

    @property
    def repeats(self) -> bool:
        return self.distinct <= self.filled / 2 and self.filled > 2


def scalar_columns(schema: pl.Schema) -> list[str]:
    return [name for name, dtype in schema.items() if not dtype.is_nested()]


def cell(name: str) -> pl.Expr:
    return pl.col(name).cast(pl.String)


def is_true(name: str) -> pl.Expr:
    return cell(name).str.strip_chars().str.to_lowercase().is_in(["true", "1", "1.0", "yes"])


def identifier(name: str, dtype: pl.DataType) -> pl.Expr:
    if not dtype.is_float():
        return cell(name)
    # Past 2^53 a float has lost an id's last digits.
    return pl.when(pl.col(name).abs() < 2**53).then(cell(name).str.strip_suffix(".0"))


def present(value: pl.Expr) -> pl.Expr:
    return pl.when(~value.str.strip_chars().is_in(NULLS)).then(value)


def fitting(value: pl.Expr, unfit: str) -> pl.Expr:
    """The value, or null where it is blank, a flag or matches `unfit`."""
    return pl.when(~value.str.strip_chars().str.contains(f"{_FLAG}|{unfit}")).then(present(value))


def survey(
    table: pl.LazyFrame, values: dict[str, pl.Expr], unfit: str, may_repeat: bool = False
) -> dict[str, ValueCounts]:
    """The first rows will do if every column varies there. Otherwise they may all be from one thread."""
    held = _count(table.head(_GLANCE_ROWS), values, unfit)
    is_clear = all(
        one.distinct > 1 and (may_repeat or len(held) == 1 or not one.repeats) for one in held.values()
    )
    return held if is_clear else _count(table, values, unfit)


def eligible(held: dict[str, ValueCounts], rivals: Sequence[str] = ()) -> list[str]:
    """The columns that can be the field, in the order given.

    One without a fitting value cannot. A constant gives way to any that varies, and one that mostly repeats
    itself gives way to a rival with twice as many values, as a thread's title does to its comments.
    """
    varied = any(one.distinct > 1 for one in held.values())
    richest = max((held[name].distinct for name in rivals), default=0)
    return [
        name
        for name, one in held.items()
        if one.filled
        and not (one.is_constant and varied)
        and not (one.repeats and richest >= 2 * one.distinct)
    ]


def with_blanks(chosen: list[str], names: list[str], held: dict[str, ValueCounts]) -> list[str]:
    """A column that is empty so far does no harm, and may be filled further on."""
    return [name for name in names if name in chosen or not held[name].given]


def _count(table: pl.LazyFrame, values: dict[str, pl.Expr], unfit: str) -> dict[str, ValueCounts]:
    held, value = {}, pl.col("value")
    columns = table.select(value.alias(str(i)) for i, value in enumerate(values.values())).collect()
    for name, column in zip(values, columns, strict=True):
        counts = column.rename("value").value_counts().filter(present(value).is_not_null())
        fit = counts.filter(fitting(value, unfit).is_not_null())
        held[name] = ValueCounts(int(counts["count"].sum()), int(fit["count"].sum()), len(fit))
    return held
