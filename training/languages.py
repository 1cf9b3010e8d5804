"""Seed a language's file from CLDR, through ICU's spell-out rules and Babel's calendars.

`python -m training.languages LANG` prints a start for its tables, to be completed by someone who reads it.
Without a language it rewrites the spelled numbers that the conformance test reads.
"""

import sys
from pathlib import Path

import icu
from babel import Locale

from newsburst.languages import LANGUAGES

SPELLED = Path(__file__).parents[1] / "tests" / "languages" / "spelled.txt"
NUMBERS = [*range(1, 101), *range(200, 1001, 100), 101, 342, 2000, 3517, 21_000, 100_000, 2_000_000]
SOFT_HYPHEN = "\xad"


def speller(lang: str) -> icu.RuleBasedNumberFormat | None:
    """None for a language that CLDR cannot spell out, where ICU would answer in English."""
    rules = icu.RuleBasedNumberFormat(icu.URBNFRuleSetTag.SPELLOUT, icu.Locale(lang))
    return rules if lang == "en" or rules.format(1) != "one" else None


def number_words(lang: str) -> dict[str, int]:
    """The numbers below 1000 that are one word, in every case and gender."""
    words: dict[str, int] = {}
    if rules := speller(lang):
        names = map(rules.getRuleSetName, range(rules.getNumberOfRuleSetNames()))
        for name in [name for name in names if "cardinal" in name and "financial" not in name]:
            rules.setDefaultRuleSet(name)
            words |= {rules.format(number): number for number in NUMBERS if number < 1000}
    whole = {word: number for word, number in words.items() if not set(word) & {" ", "-", SOFT_HYPHEN}}
    return dict(sorted(whole.items(), key=lambda item: item[1]))


def calendar_words(lang: str) -> dict[str, dict[str, int]]:
    locale, spoken = Locale(lang), icu.RelativeDateTimeFormatter(icu.Locale(lang))
    directions = {"LAST_2": -2, "LAST": -1, "THIS": 0, "NEXT": 1}
    days = {
        spoken.format(getattr(icu.UDateDirection, name), icu.UDateAbsoluteUnit.DAY): offset
        for name, offset in directions.items()
    }

    def names(forms: dict) -> dict[str, int]:
        return {name.lower(): number for form in forms.values() for number, name in form["wide"].items()}

    return {"day": days, "weekday": names(locale.days), "month": names(locale.months)}


def listed(role: str, words: dict[str, int]) -> str:
    return f"{role} = '''\n" + ", ".join(f"{word}={value}" for word, value in words.items() if word) + "'''"


def main() -> None:
    for lang in sys.argv[1:]:
        print("[numbers]", listed("number", number_words(lang)), "\n[days]", sep="\n")
        print(*(listed(role, words) for role, words in calendar_words(lang).items()), sep="\n")
    if not sys.argv[1:]:
        spellers = {lang: speller(lang) for lang, language in LANGUAGES.items() if language.numbers}
        rows = [["CLDR", *map(str, NUMBERS)]]
        rows += [[lang, *map(rules.format, NUMBERS)] for lang, rules in spellers.items() if rules]
        text = "".join("|".join(row) + "\n" for row in rows)
        SPELLED.write_text(text.replace(SOFT_HYPHEN, ""), "utf-8")


if __name__ == "__main__":
    main()
