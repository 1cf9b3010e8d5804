"""Reading a count from digits of any script and from number words.

Roles: `number` ("five"); `times` ("hundred", "lakh"); `plus`, which adds to the next number ("साढ़े");
`roughly`, which stands for its least count ("dozens"); `ending`, written onto a number word ("पाचशे").
"""

import re
from collections.abc import Iterable, Iterator

from newsburst.frames.values.phrases import Entry, Meaning, entries_of, wording

_GROUPED = re.compile(r"\d{1,3}(?:(?:,\d{2,3})*,\d{3}|(?:\.\d{3})+)")
_PLAIN = re.compile(r"\d{1,12}(?:[.,]\d{1,2})?")


def number_entries(lang: str) -> Iterator[Entry]:
    entries = list(entries_of(wording(lang)["numbers"]))
    endings = [entry for entry in entries if entry.role == "ending"]
    for phrase, role, value in entries:
        if role != "ending":
            yield Entry(phrase, role, value)
        if role == "number" and not phrase.endswith("*"):
            yield from (Entry(phrase + ending.phrase, role, value * ending.value) for ending in endings)


def value_of_digits(word: str) -> float | None:
    """Understands "1,400", "1.400", "1,00,000" and "2.5"; a clock time or a date has no value."""
    if len(word) <= 16 and _GROUPED.fullmatch(word):
        return int(word.replace(",", "").replace(".", ""))
    return float(word.replace(",", ".")) if _PLAIN.fullmatch(word) else None


def combined(parts: Iterable[Meaning]) -> float | None:
    """The value of a run of number words, or None when they do not make one number."""
    total = current = extra = 0.0
    for part in parts:
        if "times" in part:
            factor = part["times"]
            if factor < 1000:
                current = (current or 1) * factor
            elif total and total < factor:
                total, current = (total + current) * factor, 0
            else:
                total, current = total + (current or 1) * factor, 0
            extra = 0
        elif "plus" in part and not (current or extra):
            extra = part["plus"]
            current = part.get("number", 0)
        elif extra:
            current, extra = part.get("number", 0) + extra, 0
        else:
            value = part.get("number", 0)
            # "twenty five" is one number; "two three" is two.
            if current and (current < 20 or current % (10 if value < 10 else 100) or value >= 100):
                return None
            current += value
    return total + current
