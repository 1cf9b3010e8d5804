import pytest

from newsburst.text.affixes import bare_forms
from newsburst.text.passage import fold


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Москве", "Москва"),
        ("Харкові", "Харків"),
        ("Warszawie", "Warszawa"),
        ("İzmir'de", "İzmir"),
        ("Kölner", "Köln"),
        ("Amsterdamse", "Amsterdam"),
        ("पुण्यात", "पुणे"),
        ("ঢাকায়", "ঢাকা"),
        ("சென்னையில்", "சென்னை"),
        ("وبغزة", "غزة"),
        ("للقاهرة", "القاهرة"),
        ("التركية", "تركيا"),
        ("בחיפה", "חיפה"),
        ("포항시에서", "포항"),
        ("熊本県", "熊本"),
    ],
)
def test_a_name_is_among_the_bare_forms_of_its_inflection(written, name):
    assert fold(name) in bare_forms(fold(written))


@pytest.mark.parametrize("word", ["", "12", "da", "αθηνα"])
def test_a_word_with_nothing_to_take_off_has_no_other_form(word):
    assert bare_forms(word) == []
