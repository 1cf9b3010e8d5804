import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.tagging.weights import Index
from newsburst.frames.tagging.words import Trait, split_words

TEXT = st.text(
    st.one_of(st.sampled_from(" \n\t\u00a0.,aZ9कि"), st.characters(exclude_categories=["Cf", "M", "Lm"]))
)


@given(st.lists(TEXT, max_size=4))
def test_words_are_what_split_gives(texts):
    words = split_words(texts)
    for number, text in enumerate(texts):
        own = range(words.offsets[number], words.offsets[number + 1])
        assert [text[words.starts[at] : words.ends[at]] for at in own] == text.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("flood", '"Flood,"'),
        ("flood", "#flood"),
        ("12", "४७"),
        ("हिमस्खलन", "हिमस्\u200dखलन।"),
        ("बा\u095d", "बाढ\u093c"),
        ("বোমায়", unicodedata.normalize("NFD", "বোমা\u09df")),
        ("கொலை", unicodedata.normalize("NFD", "கொலை")),
    ],
)
def test_spellings_of_one_word_are_alike(one, other):
    first, second, third = split_words([one, other, "fire"]).traits[:, Trait.WORD]
    assert first == second != third


def test_only_an_empty_line_opens_a_paragraph():
    assert split_words(["a b\nc\r\n\r\nd"]).opens_paragraph.tolist() == [True, False, False, True]


def test_an_index_finds_nearly_all_its_keys_and_no_others():
    keys = np.random.default_rng(0).choice(2**32, 20_000, replace=False).astype(np.uint32)
    index = Index(keys[:10_000])
    numbers = index[keys[:10_000]]
    assert ((numbers == np.arange(1, 10_001)) | (numbers == 0)).all()
    assert numbers.astype(bool).mean() > 0.98
    assert not index[keys[10_000:]].any()
