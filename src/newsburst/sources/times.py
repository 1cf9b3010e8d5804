"""A column of times, however written, as instants. What cannot be read becomes null."""

import re
from datetime import UTC, datetime

import polars as pl

from newsburst.sources.dates.day import read_day
from newsburst.sources.dates.order import DateOrder

INSTANT = pl.Datetime("us", "UTC")
_EARLIEST, _LATEST = datetime(1700, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:?\d\d)?")
_TWITTER = re.compile(r"\w{3} \w{3} \d\d \d\d:\d\d:\d\d [-+]\d{4} \d{4}")
_CLOCK = (
    r"^(?:(?<before>.*?)(?:[\sTt,_@]|(?<joined>[^\x00-\x7f])))?(?<hour>[0-9]{1,2})[:h](?<minute>[0-5][0-9])"
    r"(?::(?<second>[0-5][0-9]|60)(?:[.,](?<fraction>[0-9]+))?)?(?<after>[^0-9:].*)?$"
)
_SPOKEN_CLOCK = r"([0-9]{1,2})\s?[時时点點시]\s?([0-5][0-9])\s?[分분](?:\s?([0-5][0-9])\s?[秒초])?"
_BARE_HOUR = r"(?i)(^|\s)([0-9]{1,2})(\s?[ap]\.?m\.?(?:$|\s+[^0-9\s]))"
_COMPACT = r"^((?:19|20)\d\d)([01]\d)([0-3]\d)"
_DOTTED_CLOCK = r"^([^:]*[0-9],? (?:\pL+\.? )?)([0-9]{1,2})\.([0-5][0-9])(?:\.([0-5][0-9]))?( \pL[^0-9]*)?$"
# Arabic, Persian, Devanagari and Bengali digits, in which spreadsheets of those locales write dates.
_DIGITS = {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966, 0x9E6) for digit in range(10)}
# Microseconds in a unit, by the range of epoch numbers that only that unit makes plausible.
_EPOCH_UNITS = ((1e8, 8e9, 1e6), (3e11, 8e12, 1e3), (1e14, 8e15, 1.0), (1e17, 8e18, 1e-3))
_EXCEL_1970 = 25_569


class TimeReader:
    """Reads one file's batches, and learns from them in which order its dates are written."""

    def __init__(self, tz: str = "UTC", date_order: DateOrder | str | None = None) -> None:
        self.tz = tz
        self.order = date_order if isinstance(date_order, DateOrder) else DateOrder(date_order)

    def read(self, values: pl.Series) -> pl.Series:
        if isinstance(values.dtype, pl.Datetime | pl.Date):
            zoned = getattr(values.dtype, "time_zone", None)
            return _plausible(values.cast(INSTANT) if zoned else _localised(values, self.tz))
        if values.dtype.is_nested():
            return values.clear(len(values)).cast(pl.Null).cast(INSTANT)
        if values.dtype.is_float() and (values > 1e15).any():  # These would be written with an exponent.
            values = values.cast(pl.Int64, strict=False)
        values = values.cast(pl.String).str.strip_chars()
        times = values.clear(len(values)).cast(INSTANT)
        for read in (self._standard, self._numbers, self._written):
            unread = (times.is_null() & values.is_not_null()).arg_true()
            if len(unread):
                found = _plausible(read(values.gather(unread)))
                times = found if len(unread) == len(times) else times.scatter(unread, found)
        return times

    def _standard(self, values: pl.Series) -> pl.Series:
        """The quick way, for the forms that programs write."""
        if iso := _ISO.fullmatch(values[0]):
            form = f"%Y-%m-%d{iso[1]}%H:%M:%S{'%.f' if iso[2] else ''}{'%#z' if iso[3] else ''}"
        elif _TWITTER.fullmatch(values[0]):
            form = "%a %b %d %H:%M:%S %z %Y"
        else:
            return values.clear(len(values)).cast(INSTANT)
        return self.read(values.str.to_datetime(form, time_unit="us", strict=False, cache=False))

    def _numbers(self, values: pl.Series) -> pl.Series:
        # No exponents: a spreadsheet's 1.61E+09 has lost the day.
        numbers = values.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        numbers = numbers.set(~values.str.contains(r"^[0-9]+([.,][0-9]+)?$"), None)
        serial = numbers.is_between(_EXCEL_1970, 80_000)
        if serial.sum() > 0.9 * numbers.count():
            seconds = ((numbers.set(~serial, None) - _EXCEL_1970) * 86_400).round()
            return _localised(seconds.cast(pl.Int64) * 1_000_000, self.tz)
        number = pl.lit(numbers)
        micros = pl.coalesce(
            pl.when(number.is_between(low, high)).then(number * unit) for low, high, unit in _EPOCH_UNITS
        )
        return pl.select(micros.round().cast(pl.Int64).cast(INSTANT)).to_series()

    def _written(self, values: pl.Series) -> pl.Series:
        """The clock is read column-wise. What is left takes few distinct values, and each is read once."""
        parts = _around_clock(values)
        around = parts.select("before", "after").unique(maintain_order=True)
        days = {(a, b): read_day(a, b, self.tz) for a, b in around.iter_rows()}
        numeric = {a or b: day.readings for (a, b), day in days.items() if day.readings.keys() - {""}}
        self.order.seen |= numeric
        order = self.order.decide() if numeric else ""
        meanings = pl.DataFrame(
            [
                (day.readings.get("") or day.readings.get(order), day.period, *day.zone)
                for day in days.values()
            ],
            schema={"date": pl.Date, "period": pl.Float64, "offset": pl.Int64, "zone": pl.String},
            orient="row",
        )
        hour, minute, second = (pl.col(n).cast(pl.Int64).fill_null(0) for n in ("hour", "minute", "second"))
        # Of the two hours that a twelve-hour clock may mean, the one nearer to that part of the day.
        is_later = ((hour % 12 - pl.col("period") + 6) % 24 >= 12).cast(pl.Int64)
        hour = pl.when(is_later.is_not_null() & (hour <= 12)).then(hour % 12 + 12 * is_later).otherwise(hour)
        micros = pl.col("fraction").str.pad_end(6, "0").str.head(6).cast(pl.Int64).fill_null(0)
        clock = pl.duration(hours=hour, minutes=minute, seconds=second, microseconds=micros)
        local = pl.when(hour <= 24).then(pl.col("date").cast(pl.Datetime("us")) + clock)
        parts = parts.join(around.hstack(meanings), on=["before", "after"], maintain_order="left").select(
            "zone", local=local, exact=(local - pl.duration(minutes="offset")).cast(INSTANT)
        )
        times = parts["exact"].fill_null(_localised(parts["local"], self.tz))
        for zone in meanings["zone"].drop_nulls().unique():
            there = (parts["zone"] == zone).arg_true()
            times = times.scatter(there, _localised(parts["local"].gather(there), zone))
        return times


def _around_clock(values: pl.Series) -> pl.DataFrame:
    """The parts of the clock, and the text before and after it."""
    values = values.str.replace_many(_DIGITS).str.replace(_DOTTED_CLOCK, "$1$2:$3:$4$5")
    if not values.str.contains(":", literal=True).all():
        values = values.str.replace(_SPOKEN_CLOCK, "$1:$2:$3").str.replace(_BARE_HOUR, "$1$2:00$3")
    values = values.str.replace(_COMPACT + r"[T ]?(\d\d)(\d\d)(\d\d)?", "$1-$2-$3 $4:$5:$6")
    values = values.str.replace(_COMPACT + r"\b", "$1-$2-$3").str.replace(r":(Z?$|\s)", "$1")
    parts = values.str.extract_groups(_CLOCK).struct.unnest()
    joined = pl.concat_str("before", "joined", ignore_nulls=True)
    before = pl.when(pl.col("hour").is_null()).then(values).otherwise(joined)
    return parts.with_columns(before=before, after=pl.col("after").fill_null(""))


def _localised(local: pl.Series, tz: str) -> pl.Series:
    local = local.cast(pl.Datetime("us"))
    times = local.dt.replace_time_zone(tz, ambiguous="earliest", non_existent="null")
    if times.null_count() > local.null_count():  # The hour that summer time skips.
        later = local.dt.offset_by("1h").dt.replace_time_zone(tz, ambiguous="earliest", non_existent="null")
        times = times.fill_null(later)
    return times.cast(INSTANT)


def _plausible(times: pl.Series) -> pl.Series:
    inside = times.is_between(_EARLIEST, _LATEST)
    return times if inside.all() else pl.select(pl.when(inside).then(times)).to_series()
