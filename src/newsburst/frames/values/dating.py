"""From the parts of a date to the day that they mean. `sketch` explains the letters."""

import re
from datetime import date, timedelta

from newsburst.frames.values.sketch import Sign

FORECAST = timedelta(days=7)
"""A date without a year that is this far ahead is still to come; one further ahead has been."""


def date_of(form: re.Match[str], signs: list[Sign], today: date | None) -> date | None:
    """None for a day that is unsure or after today. Raises ValueError for one that the calendar lacks."""
    letters = form[0]
    values = {sign.letter: sign.value for sign in signs}
    numbers = [sign.value for sign in signs if sign.letter in "dn"]
    if form["figures"]:
        days = _from_figures(form["figures"], numbers, values, today)
    elif re.search("[dn]y", letters):
        return None  # A year of an era, or a shortened one.
    elif "Y" in letters:
        days = [date(values["Y"], values.get("M", numbers[0]), numbers[-1])]
    elif today is None or "c" in letters.lower():
        return None
    elif form["ago"] or "D" in letters:
        days = [today + timedelta(days=values["D"] if "D" in letters else -numbers[0])]
    elif "m" in letters.lower():
        month, day = values.get("M", numbers[0]), numbers[-1]
        days = [date(today.year - 1, month, day) if "r" in letters else _in_year(month, day, today)]
    elif numbers:
        days = [_in_month(numbers[0], letters, today)]
    else:
        days = [_in_week(values["W"], letters, today)]
    # A weekday settles the order of figures, and shows when a guessed year or month is wrong.
    if "W" in letters and (len(days) > 1 or "Y" not in letters):
        days = [day for day in days if day.weekday() == values["W"]]
    return days[0] if len(days) == 1 and not (today and days[0] > today) else None


def _from_figures(shape: str, numbers: list[int], values: dict[str, int], today: date | None) -> list[date]:
    """04/05/2019 is in April or in May. With dots the day comes first, and after a year the month does."""
    one, two, *short_year = numbers
    orders = [(one, two)] if shape[0] == "Y" else [(two, one)] if "." in shape else [(one, two), (two, one)]
    possible = {(month, day) for month, day in orders if month <= 12} or {orders[0]}
    if "Y" in shape:
        return [date(values["Y"], month, day) for month, day in possible]
    if today is None:
        return []
    if short_year:
        year = today.year - (today.year - short_year[0]) % 100
        return [date(year, month, day) for month, day in possible]
    return [_in_year(month, day, today) for month, day in possible]


def _in_year(month: int, day: int, today: date) -> date:
    soon = today + FORECAST
    return date(soon.year - ((month, day) > (soon.month, soon.day)), month, day)


def _in_month(day: int, letters: str, today: date) -> date:
    latest = today if "l" in letters.lower() else today + FORECAST
    if "o" in letters:
        latest = today.replace(day=1) - timedelta(days=1)
    elif day > latest.day:
        latest = latest.replace(day=1) - timedelta(days=1)
    return latest.replace(day=day)


def _in_week(weekday: int, letters: str, today: date) -> date:
    back = today.weekday() - weekday
    if "w" in letters:
        return today - timedelta(days=back + 7)
    return today - timedelta(days=back % 7 or 7 * ("l" in letters.lower()))
