"""CSV that a spreadsheet opens as text, never as formulas."""

from typing import BinaryIO

import polars as pl

# A quoted cell may keep its tabs and line breaks.
_CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
_FORMULA = r"^[\t\r\n]|^[\s\p{Cf}]*[=+\-@＝＋－＠]"
_NUMBER = r"^[+\-]\d+([.,]\d+)?([eE][+\-]?\d+)?$"


def write_csv(out: BinaryIO, table: pl.LazyFrame, for_excel: bool, separator: str = ",") -> None:
    """Excel reads UTF-8 only after a byte-order mark, which would trouble the next program in a pipe."""
    schema = table.collect_schema()
    cells = table.select(
        _cell(pl.nth(index), dtype).alias(name)
        for index, (name, dtype) in enumerate(zip(_header(schema.names()), schema.dtypes(), strict=True))
    )
    cells.sink_csv(
        out,
        include_bom=for_excel,
        separator=separator,
        quote_style="non_numeric",  # Where lists are split at semicolons, quotes keep a cell whole.
        float_scientific=False,
    )


def _header(names: list[str]) -> list[str]:
    return pl.select(_inert(pl.lit(pl.Series(names)))).to_series().to_list()


def _cell(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if isinstance(dtype, pl.Datetime):
        return column.dt.to_string("iso:strict").str.replace(r"\.0+([+\-]|$)", "${1}")
    if dtype.is_numeric() or dtype in (pl.Boolean, pl.Date):
        return column
    if dtype.is_temporal():
        return column.dt.to_string()
    if dtype == pl.Binary:
        return column.bin.encode("hex")
    if dtype == pl.List(pl.String):
        return _inert(column.list.join("; "))
    if dtype.is_nested():
        wrapped = pl.struct(column.alias("v")).struct.json_encode()
        return pl.when(column.is_not_null()).then(wrapped.str.strip_prefix('{"v":').str.strip_suffix("}"))
    return _inert(column.cast(pl.String))


def _inert(text: pl.Expr) -> pl.Expr:
    text = text.str.replace_all(_CONTROLS, " ")
    return pl.when(text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)).then("'" + text).otherwise(text)
