from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.text.lexicon import function_words
from newsburst.text.sentences import END, FIRST, START, STOP, sentences_in, stretches_of
from newsburst.text.tokens import tokenise


def split(text):
    tokens = tokenise([text])
    words, languages = np.arange(len(tokens.hashes), dtype=np.int32), function_words().masks(tokens.hashes)
    return tokens, sentences_in(tokens, np.zeros(1, np.int32), words, languages, len(words))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Const. Lee was hurt in Denver, Colo. on Monday."],
        ["Rep. Will Lee and the U.S. Army differ."],
        ["Orlen: 12 dead"],
        ["Seit dem 3. Oktober ruht die Arbeit."],
        ["Koncert w 40. rocznicę strajku"],
        ["공장에서 화재…주변으로 확산"],
        ["डॉ. वर्मा ने इस्तीफा दिया।", "जांच जारी है।"],
        ["Two died in Iran.", "The army denies it."],
        ["Who did it?", '"Not us," they said.'],
        ["The dam was opened.", "It is the mayor's"],
        ["地震が起きた。", "けが人はいない。"],
    ],
)
def test_a_sentence_ends_only_at_a_real_stop(sentences):
    tokens, found = split(" ".join(sentences))
    assert [tokens.post(0, *own[[START, END]]) for own in found] == sentences


def test_a_line_a_bar_and_a_link_end_one_too():
    tokens, found = split("Dam opened\n« Too late » says mayor | Orlen Post https://example.org More soon")
    texts = [tokens.post(0, *own[[START, END]]).strip() for own in found]
    assert texts == ["Dam opened", "« Too late » says mayor", "Orlen Post", "More soon"]


PIECES = st.sampled_from([*" \n.:?|]«'’…#@,-地。é", "Dam", "the", "3", "s", "U.S", "RT @a", "http://e.org"])


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(PIECES, max_size=30).map("".join))
def test_sentences_share_out_the_words_and_stretches_the_text(text):
    tokens, found = split(text)
    assert [word for own in found for word in range(own[FIRST], own[STOP])] == list(range(len(tokens.hashes)))
    assert all(one[END] <= other[START] for one, other in pairwise(found))
    for own in found:
        assert own[START] <= tokens.starts[own[FIRST]] and tokens.ends[own[STOP] - 1] <= own[END]
        assert tokens.post(0, own[START], own[END]) in text
    assert "".join(stretch for _, stretch in stretches_of(text, 4)) == text
