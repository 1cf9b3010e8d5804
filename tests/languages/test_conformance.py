"""What every language's file must do. `python -m training.languages` writes spelled.txt from CLDR."""

import re
from collections import defaultdict
from datetime import date, timedelta
from math import inf
from pathlib import Path

import pytest
from babel import Locale
from babel.dates import format_date

from newsburst.frames.values.counts import Count, count_at, is_vague, vague_limit
from newsburst.frames.values.days import NamedDay, day_at
from newsburst.languages import LANGUAGES, terms
from newsburst.text.passage import Passage, fold
from newsburst.text.scripts import script_of

READ = [lang for lang, language in LANGUAGES.items() if language.numbers or language.days]
NUMBERS, *ROWS = (
    row.split("|") for row in Path(__file__).with_name("spelled.txt").read_text("utf-8").splitlines()
)
SPELLED = {lang: dict(zip(map(int, NUMBERS[1:]), texts, strict=True)) for lang, *texts in ROWS}
TODAY = date(2024, 12, 28)


def spelled(lang):
    """CLDR cannot spell Bengali or Marathi, in which each number below 100 is a word of its own."""
    if lang in SPELLED:
        return SPELLED[lang]
    listed = {term.value: word for word, term in terms(LANGUAGES[lang].numbers) if term.role == "number"}
    return {number: listed[number].rstrip("*") for number in range(1, 100)}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_file_is_in_its_own_scripts(lang):
    language = LANGUAGES[lang]
    listed = [word for table in (language.numbers, language.days) for word, _ in terms(table)]
    scripts = {script_of(fold(word)) for word in (*language.function_words, *listed)}
    assert scripts <= {"", "latin", *language.scripts}
    assert all(re.fullmatch("[A-Z]{2}", country) for country in language.countries)
    assert language.countries or lang == "en"


@pytest.mark.parametrize("lang", READ)
def test_numbers_are_read_from_each_of_their_words_whatever_the_hint(lang):
    for number, text in spelled(lang).items():
        passage = Passage.of(text)
        for word in range(len(passage)):
            for hint in (lang, None):
                assert count_at(passage, word, hint) == Count(number, 0, len(passage)), text


@pytest.mark.parametrize("lang", READ)
def test_vague_amounts_are_no_counts(lang):
    for phrase, term in terms({"vague": LANGUAGES[lang].numbers["vague"].replace("*", "")}):
        passage = Passage.of(phrase)
        assert is_vague(passage, 0), phrase
        assert count_at(passage, 0, lang) is None, phrase
        assert vague_limit(passage, 0) == (10 * term.value or inf), phrase


@pytest.mark.parametrize("lang", READ)
def test_dates_and_weekdays_are_read_as_cldr_writes_them(lang):
    days = [date(2024, month, 2 * month) for month in range(1, 13)]
    texts = {format_date(day, style, lang): day for day in days for style in ("long", "full")}
    week = [TODAY - timedelta(days=back) for back in range(7)]
    texts |= {Locale(lang).days["format"]["wide"][day.weekday()]: day for day in week}
    for text, day in texts.items():
        passage = Passage.of(text)
        for hint in (lang, None):
            found = day_at(passage, 0, len(passage), hint, TODAY)
            assert found, text
            assert found == NamedDay(day, 0, found.stop), text


@pytest.mark.parametrize("lang", READ)
def test_today_and_yesterday_are_listed(lang):
    assert {0, -1} <= {term.value for _, term in terms(LANGUAGES[lang].days) if term.role == "day"}


@pytest.mark.parametrize("lang", READ)
def test_no_word_has_two_values(lang):
    for table in (LANGUAGES[lang].numbers, LANGUAGES[lang].days):
        meanings = defaultdict(set)
        for word, term in terms(table):
            if term.role != "vague":
                meanings[fold(word)].add(term)
        assert {word: found for word, found in meanings.items() if len(found) > 1} == {}
