import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.text.tokens import tokenise
from newsburst.text.vectors.pieces import Vocabulary, piece_keys
from newsburst.text.vectors.table import text_vectors

ENGLISH = [
    "Floods kill dozens in Spain",
    "Earthquake hits Peru",
    "The president resigns",
    "A train crash in India",
]


@pytest.mark.parametrize(
    "translations",
    [
        [
            "Überschwemmungen in Spanien",
            "Erdbeben in Peru",
            "Der Präsident tritt zurück",
            "Zugunglück in Indien",
        ],
        ["स्पेन में बाढ़", "पेरू में भूकंप", "राष्ट्रपति का इस्तीफा", "भारत में ट्रेन हादसा"],
        ["স্পেনে বন্যা", "পেরুতে ভূমিকম্প", "রাষ্ট্রপতির পদত্যাগ", "ভারতে ট্রেন দুর্ঘটনা"],
        ["ஸ்பெயின் வெள்ளம்", "பெரு நிலநடுக்கம்", "ஜனாதிபதி ராஜினாமா", "இந்தியாவில் ரயில் விபத்து"],
        [
            "Наводнение в Испании",
            "Землетрясение в Перу",
            "Президент ушёл в отставку",
            "Крушение поезда в Индии",
        ],
        ["الفيضانات في إسبانيا", "زلزال في بيرو", "استقالة الرئيس", "حادث قطار في الهند"],
        ["スペインで洪水", "ペルーで地震", "大統領が辞任", "インドで列車事故"],
    ],
    ids=["de", "hi", "bn", "ta", "ru", "ar", "ja"],
)
def test_a_headline_is_nearest_to_its_translation(translations):
    assert (text_vectors(translations) @ text_vectors(ENGLISH).T).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_case_accents_names_and_links_change_nothing():
    plain, dressed, empty = text_vectors(
        ["sao paulo floods", "@desk SÃO #PauloFloods https://example.org/a", "!"]
    )
    assert plain @ dressed == pytest.approx(1, abs=1e-5) and not empty.any()


@given(
    st.text("abc", min_size=1, max_size=6).filter(
        lambda word: not any(3 * letter in word for letter in "abc")
    )
)
def test_a_word_is_cut_into_its_longest_pieces_from_the_left(word):
    known = ["a", "b", "c", "ab", "abc", "##a", "##b", "##c", "##bc", "##cab"]
    expected, rest = [], word
    while rest:
        prefix = "##" * bool(expected)
        size = max(n for n in range(1, len(rest) + 1) if prefix + rest[:n] in known)
        expected, rest = [*expected, known.index(prefix + rest[:size])], rest[size:]
    [pieces] = Vocabulary.of(piece_keys(known)).split(tokenise([word.upper()]), np.array([0]))
    assert pieces[pieces >= 0].tolist() == expected
