"""Dicts and pandas frames as tables."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from numbers import Real
from typing import Any

import polars as pl

from newsburst.sources.columns.names import is_wanted, names_posts
from newsburst.sources.job import ReadJob

Record = Mapping[Any, Any]
_DEPTH = 3
_MOST_KEYS = 1000


def table_of_records(records: Sequence[Record], job: ReadJob) -> pl.LazyFrame:
    """Build only the columns that can be a post's fields, unless more are needed."""
    columns = dict(wanted_fields(records, job))
    if job.options.keep_input or not names_posts(list(columns), job.options, need_time=True):
        keys = list(_examples(records))[:_MOST_KEYS]
        columns = {str(key): [record.get(key) for record in records] for key in keys} | columns
    return pl.LazyFrame([_series(name, values) for name, values in columns.items()])


def wanted_fields(
    records: Sequence[Record], job: ReadJob, prefix: str = ""
) -> Iterator[tuple[str, list[Any]]]:
    examples = _examples(records)
    may_nest = dict if len(examples) > _MOST_KEYS else dict | None
    for key, example in examples.items():
        name = f"{prefix}{key}"
        wanted = is_wanted(name, job.options)
        if not wanted and not isinstance(example, may_nest):
            continue
        values = [record.get(key) for record in records]
        inner = [value for value in values if type(value) is dict]
        if inner and not any(map(_is_mongo_value, inner[:1])):
            if name.count(".") < _DEPTH and len(_examples(inner)) <= _MOST_KEYS:
                nested = [value if type(value) is dict else {} for value in values]
                yield from wanted_fields(nested, job, f"{name}.")
            wanted = wanted and len(inner) + sum(value is None for value in values) < len(values)
        if wanted:
            yield name, values


def table_of_pandas(frame: Any) -> pl.DataFrame:
    if frame.index.dtype.kind == "M" and frame.index.name is None and "time" not in frame.columns:
        frame = frame.rename_axis("time")
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    columns: dict[str, pl.Series] = {}
    for label, column in frame.items():
        name = str(label)
        if getattr(getattr(column.dtype, "pyarrow_dtype", column.dtype), "tz", None):
            instants = column.astype("datetime64[us, UTC]").dt.tz_convert(None).to_numpy()
            series = pl.Series(name, instants).dt.replace_time_zone("UTC")
        elif column.dtype.kind == "M":
            series = pl.Series(name, column.astype("datetime64[us]").to_numpy())
        else:
            series = _series(name, column.to_numpy(object, na_value=None).tolist())
        columns.setdefault(name, series)
    return pl.DataFrame(columns)


def _examples(records: Sequence[Record]) -> dict[Any, Any]:
    merged: dict[Any, Any] = {}
    for record in records:
        merged.update(record)
    return merged


def _series(name: str, values: list[Any]) -> pl.Series:
    kinds = set(map(type, values)) - {type(None)}
    try:
        if kinds <= {str}:
            return pl.Series(name, values, pl.String)
        if kinds in ({int}, {float}, {bool}):
            return pl.Series(name, values, {int: pl.Int64, float: pl.Float64, bool: pl.Boolean}[kinds.pop()])
        if kinds == {datetime} and len({value.tzinfo for value in values if value}) == 1:
            return pl.Series(name, values)
        if kinds == {list} and all(type(item) is str for value in values if value for item in value):
            joined = pl.Series(name, [(value and "\0".join(value)) or None for value in values], pl.String)
            return joined.str.split("\0")
    except (TypeError, OverflowError, UnicodeError):  # Past 64 bits, or half of a surrogate pair.
        pass
    return pl.Series(name, [cell_text(value) for value in values], pl.String)


def _is_mongo_value(value: dict[Any, Any]) -> bool:
    return len(value) == 1 and str(next(iter(value))).startswith("$")


def cell_text(value: Any) -> str | None:
    is_nan = isinstance(value, Real | date) and value != value
    if value is None or is_nan or type(value).__name__ == "NAType":  # pandas may not be installed.
        return None
    if isinstance(value, dict) and _is_mongo_value(value):
        return cell_text(*value.values())
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False, default=str)
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, bytes):
        value = value.decode(errors="replace")
    return str(value).encode(errors="replace").decode()
