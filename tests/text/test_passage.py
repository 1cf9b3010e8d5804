from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.text.passage import Passage


def test_words_keep_their_spelling_and_the_signs_between_them():
    passage = Passage.of("İzmir, U.S.: 1,400 muertos!")
    assert [passage.raw(at) for at in range(-1, 5)] == ["", "İzmir", "U.S", "1,400", "muertos", ""]
    assert [passage.folded(at) for at in range(4)] == ["izmir", "us", "1400", "muertos"]
    assert [passage.gap(at) for at in range(5)] == ["", ", ", ".: ", " ", "!"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=40))
def test_words_and_gaps_make_up_the_text(text):
    passage = Passage.of(text)
    assert "".join(passage.gap(at) + passage.raw(at) for at in range(len(passage) + 1)) == text
    for at in range(len(passage)):
        assert text[slice(*passage.extent(at, at + 1))] == passage.raw(at)
