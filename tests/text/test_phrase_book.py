import pytest

from newsburst.text.passage import Passage
from newsburst.text.phrases import PhraseBook

PHRASES = [
    "new",
    "new york",
    "new york cit*",
    "york*",
    "yorkshire",
    "*stadt",
    "*きのう*",
    "東京",
    "São Paulo",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NEW YORK citizens, new", ["new york cit*", "new"]),
        ("#NewYork", ["new york"]),
        ("new, York", ["new", "york*"]),
        ("Yorkshire yorker", ["yorkshire", "york*"]),
        ("Darmstadt Stadtrat", ["*stadt"]),
        ("東京はきのうの東", ["東京", "*きのう*"]),
        ("sao-paulo sao", ["São Paulo"]),
        ("", []),
    ],
)
def test_the_longest_and_most_fully_spelled_phrase_wins(text, expected):
    book, passage = PhraseBook((phrase, phrase) for phrase in PHRASES), Passage.of(text)
    assert [found.meaning for found in book.find(passage, 0, len(passage))] == expected


def test_a_phrase_may_run_on_past_the_stretch_in_which_it_starts():
    assert list(PhraseBook([("new york", 1)]).find(Passage.of("in New York, New York"), -3, 2)) == [(1, 3, 1)]
