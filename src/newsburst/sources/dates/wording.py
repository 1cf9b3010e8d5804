"""The words of dates, in every official language that CLDR describes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

MORNING, AFTERNOON = 5.5, 17.5
"""A part of the day is told by the hour in its middle."""
_WORD = re.compile(r"[\u3040-\u9fff]|[^\d\s,،./'’׳·•@_()\[\]|:\u200e\u200f\u3040-\u9fff–—-]+")
_ENGLISH_FILLERS = ("st", "nd", "rd", "th", "of", "on")
# Accents come and go with the typist, and Bengali ends two months with a long or a short vowel.
_SPELLING = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("ı\u09c0", "i\u09bf")
Phrase = tuple[str, ...]


class Meaning(NamedTuple):
    month: int | None = None
    period: float | None = None
    unknown: Phrase = ()


class _Language(NamedTuple):
    phrases: dict[Phrase, Meaning]
    words: frozenset[str]
    dots_day: bool


def words_in(text: str) -> Phrase:
    return tuple(_WORD.findall(normalize("NFKD", text).casefold().translate(_SPELLING)))


@lru_cache(maxsize=4096)
def meaning_of(words: Phrase, dotted_day: bool, needs_month: bool) -> Meaning:
    """As read by the language that knows most of the words.

    Between equals, the dot after the day decides: "listopada" is October in Croatian, which writes one, and
    November in Polish.
    """
    best, least = Meaning(unknown=words), (needs_month, len(words), False)
    for regional in (False, True):
        for code in locales(regional):
            language = _language(code)
            if language.words.isdisjoint(words):
                continue
            meaning = _read(words, language)
            lacks_month = needs_month and meaning.month is None
            odd_dot = needs_month and code != "en" and language.dots_day != dotted_day
            if (faults := (lacks_month, len(meaning.unknown), odd_dot)) < least:
                best, least = meaning, faults
            if not any(least):
                return best
        if not least[0]:
            break
    return best


@cache
def locales(regional: bool) -> list[str]:
    """The most widespread first. Regional ones, such as ar_SY, are many and seldom differ."""
    from babel.core import get_global
    from babel.localedata import locale_identifiers

    spread: Counter[str] = Counter()
    for spoken in get_global("territory_languages").values():
        spread.update(
            {code: use["population_percent"] for code, use in spoken.items() if use["official_status"]}
        )
    known = sorted(locale_identifiers())
    official = [code for code, _ in spread.most_common() if code in known]
    if not regional:
        return official
    return [code for language in official for code in known if code.startswith(f"{language}_")]


def _read(words: Phrase, language: _Language) -> Meaning:
    month, period, unknown = None, None, []
    while words:
        size = next((size for size in range(len(words), 0, -1) if words[:size] in language.phrases), 0)
        if size:
            found = language.phrases[words[:size]]
            # The last month counts, because "mar" may also be a Tuesday.
            month, period = found.month or month, period if found.period is None else found.period
        else:
            unknown.append(words[0])
        words = words[size or 1 :]
    return Meaning(month, period, tuple(unknown))


@cache
def _language(code: str) -> _Language:
    from babel import Locale

    locale: Any = Locale.parse(code)
    forms = [*locale.date_formats.values(), *locale.datetime_formats.values()]
    patterns = " ".join(map(str, [*forms, *locale.datetime_skeletons.values()]))
    literals = re.sub(r"'([^']*)'|[A-Za-z{}]", lambda found: f" {found[1] or ''} ", patterns)
    fillers = [*words_in(literals), "at", *(_ENGLISH_FILLERS if code == "en" else ())]
    phrases: dict[Phrase, Meaning] = {(word,): Meaning() for word in fillers}
    phrases |= {words_in(name): Meaning() for _, name in _names(locale.days)}
    middles = _middles(locale.day_period_rules.get(None, {}))
    periods = sorted(_names(locale.day_periods), key=lambda named: named[0] in ("am", "pm"))
    phrases |= {words_in(name): Meaning(period=middles[key]) for key, name in periods if key in middles}
    # Hebrew joins a preposition to the month.
    prefixes = {"", *re.findall(r"([^\W\dA-Za-z]+)MMM", patterns)}
    for number, name in _names(locale.months):
        if not re.search(r"\d", name):
            phrases |= {words_in(prefix + name): Meaning(number) for prefix in prefixes}
            for short in (name[:3], name[:4]) if code == "en" else ():
                phrases[words_in(short)] = Meaning(number)
    return _Language(phrases, frozenset().union(*phrases), "d. " in str(locale.date_formats["long"]))


def _names(table: Any) -> Iterator[tuple[Any, str]]:
    for context in ("stand-alone", "format"):
        for width in ("abbreviated", "wide"):
            yield from table[context][width].items()


def _middles(rules: dict[str, list[dict[str, int]]]) -> dict[str, float]:
    middles = {"am": MORNING, "pm": AFTERNOON}
    for key, (rule, *_) in rules.items():
        start, end = (rule.get(edge, rule.get("at", 0)) / 3600 for edge in ("from", "before"))
        if start < end <= 12 or 12 <= start < end:
            middles[key] = MORNING if start < 12 else AFTERNOON
        else:  # It lies around noon or midnight.
            middles[key] = (start + (end - start) % 24 / 2) % 24
    return middles
