import os
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.text import tokens as t
from newsburst.text.tokens import Tokens, hash_phrases, tokenise


def words(text):
    tokens = tokenise([text])
    return [tokens.post(0, start, end) for start, end in zip(tokens.starts, tokens.ends, strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("São Paulo, às 7.2!", "São Paulo às 7.2"),
        ("RT @ana: Obama's U.S. visit &amp; more https://t.co/x1 pic.twitter.com/ab", "Obama U.S visit more"),
        ("don't miss l'attaque, O'Brien", "don't miss l attaque O'Brien"),
        ("#HurricaneIda #NHSStrike #covid19 @ana_b", "Hurricane Ida NHS Strike covid19 @ana_b"),
        ("दिल्ली में भूकंप। ঢাকায় বন্যা", "दिल्ली में भूकंप ঢাকায় বন্যা"),
        ("சென்னையில் வெள்ளம்; पुण्यात पाऊस", "சென்னையில் வெள்ளம் पुण्यात पाऊस"),
        ("Взрыв в Нью-Йорке، زِلْزَال قوي", "Взрыв в Нью Йорке زِلْزَال قوي"),
        ("東京でビルが倒壊", "東 京 で ビル が 倒 壊"),
        ("แผ่นดินไหวที่เชียงใหม่", "แผ่น ดิน ไหว ที่ เชียง ให ม่"),
        ("🔥fire❤️‍🔥 [story](https://a.example/b) ends", "fire story ends"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("São Paulo", "sao PAULO"),
        ("goooolo", "golo"),
        ("#SãoPaulo", "são paulo"),
        ("Ёлка", "елка"),
        ("زِلْزَال", "زلزال"),
        ("१२", "12"),
        ("𝐁𝐫𝐞𝐚𝐤𝐢𝐧𝐠", "breaking"),
        ("Σεισμός", "σεισμοσ"),
    ],
)
def test_spellings_of_one_phrase_share_a_hash(one, other):
    assert len(set(hash_phrases([one, other]))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("carrillo", "carilo"),
        ("1000", "10"),
        ("काम", "कम"),
        ("বন্যা", "বনযা"),
        ("மழை", "மழ"),
        ("мой", "мои"),
        ("a b", "b a"),
    ],
)
def test_different_phrases_differ(one, other):
    assert len(set(hash_phrases([one, other]))) == 2


def test_traits_of_posts():
    texts = ["RT @a: hi", "@a hi", "see www.example.org", "#tag", "mail a@b.org, item #1"]
    assert tokenise(texts).traits.tolist() == [
        t.IS_REPOST | t.HAS_MENTION,
        t.IS_REPLY | t.HAS_MENTION,
        t.HAS_URL,
        t.HAS_HASHTAG,
        0,
    ]


def test_hashes_are_those_of_the_current_version():
    assert hash_phrases(["são paulo", "भूकंप"]).tolist() == [16562998503640749728, 12303932239367229611]


TEXTS = st.lists(st.text() | st.text("aAsé.,:/#@&;' _1\nrtRT東のเก่\u200d"), max_size=6)


@given(TEXTS, TEXTS)
def test_a_post_is_tokenised_alike_in_any_batch(first, second):
    whole, joined = tokenise(first + second), Tokens.join([tokenise(first), tokenise(second)])
    for name in Tokens.__dataclass_fields__:
        assert np.array_equal(getattr(whole, name), getattr(joined, name))
    assert [whole.post(post) for post in range(len(first + second))] == first + second


@given(st.text() | st.text("aAsé.,:/#@&;' _1\nrtRT東のเก่\u200d"))
def test_tokens_are_ordered_pieces_of_the_text(text):
    rest = text
    for word in words(text):
        assert word and word in rest
        rest = rest[rest.index(word) + len(word) :]


@given(st.text("ação Üйёक़ोকোয়கொأ한"))
def test_composed_and_decomposed_text_agree(text):
    text = "".join(dict.fromkeys(text))
    assert len(set(hash_phrases([unicodedata.normalize(form, text) for form in ("NFC", "NFD")]))) == 1


EVERY_ENDING = """
from itertools import product
from newsburst.text.lexicon import function_words
from newsburst.text.tokens import tokenise

function_words()
for ending in product(["", "RT ", "www", *"aAsé1.,:/#@&' 東のカเกက่😀"], repeat=3):
    tokenise(["".join(ending)])
"""


def test_no_ending_makes_it_read_past_the_text(tmp_path):
    # Numba checks bounds only in what it compiles afresh, with this set from the start.
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-"], input=EVERY_ENDING.encode(), env=checked, check=True)
