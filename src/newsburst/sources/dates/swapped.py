"""Dates that a spreadsheet program read in the wrong order."""

import polars as pl

_CONVERTED = r"^(\d{4})-(\d\d)-(\d\d)((?: [\d:.]+)?)$"
_TYPED = r"^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d)\b"


def unswapped(times: pl.Series) -> pl.Series:
    """Excel set to month first turns 10/03 into 3 October, and leaves 13/03 as text. Undo the first.

    The sign is a column whose real dates all have a day up to 12, and whose texts all have a later one.
    """
    if times.dtype != pl.String or not (is_converted := times.str.contains(_CONVERTED)).any():
        return times
    if not (is_typed := times.str.contains(_TYPED)).any():
        return times
    year, month, day = _numbers(times.filter(is_converted), _CONVERTED)
    if (day > 12).any():
        return times
    a, b, typed_year = _numbers(times.filter(is_typed), _TYPED)
    typed_day, typed_month = (a, b) if (a > 12).all() else (b, a)
    if not (typed_day > 12).all():
        return times

    def span(month: pl.Series, day: pl.Series) -> int:
        days = pl.concat(
            [(year % 100 * 12 + month) * 31 + day, (typed_year % 100 * 12 + typed_month) * 31 + typed_day]
        )
        return int(days.sort()[-1] - days.sort()[0])

    return times if span(month, day) < span(day, month) else times.str.replace(_CONVERTED, "$1-$3-$2$4")


def _numbers(times: pl.Series, pattern: str) -> list[pl.Series]:
    return [times.str.extract(pattern, group).cast(pl.Int64) for group in (1, 2, 3)]
