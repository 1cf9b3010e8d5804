from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.grouping import frames_of
from newsburst.frames.labels import SUBTYPES
from newsburst.frames.svc import load_svc
from newsburst.frames.tagger import LANGUAGES, MODELS, load_tagger
from training.tagger.sentences import checks, written_articles

QUAKE = "An earthquake struck Izmir on Friday, killing 12 people."


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_subtype_is_found_in_plain_wording(lang):
    subtypes, texts = zip(*checks(lang), strict=True)
    assert not set(texts) & {article.text for article in written_articles(lang)}
    frames = [frames_of(*pair) for pair in zip(texts, load_tagger(lang).tag(texts), strict=True)]
    right = {
        wanted for wanted, found in zip(subtypes, frames, strict=True) if found and found[0].type == wanted
    }
    assert right == set(SUBTYPES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_figurative_wording_and_sport_give_nothing(lang):
    texts = [text for subtype, text in checks(lang) if subtype is None]
    framed = [text for text, spans in zip(texts, load_tagger(lang).tag(texts), strict=True) if spans]
    assert len(framed) <= len(texts) // 10


def test_without_the_gate_arguments_stay():
    text = "The minister came under fire in Delhi on Monday."
    assert load_tagger("en").tag([text]) == [[]]
    assert "Monday." in [span.text for span in load_tagger("en").tag([text], gate=False)[0]]


def test_the_end_of_a_very_long_text_is_read():
    text = "The committee met again and discussed the garden. " * 5000 + QUAKE
    [spans] = load_tagger("en").tag([text])
    assert [(text[span.start : span.end], span.type) for span in spans if span.type] == [
        ("earthquake", "EARTHQUAKE")
    ]


WORDS = st.sampled_from([*QUAKE.split(), "fire", "\n\n", "\ud800", "💥", "भूकंप", "", "\0", "x" * 99])


@given(st.lists(st.lists(WORDS, max_size=30).map(" ".join), max_size=5))
def test_spans_are_apart_and_do_not_depend_on_the_batch(texts):
    found = load_tagger("en").tag(texts)
    assert found == [load_tagger("en").tag([text])[0] for text in texts]
    for text, spans in zip(texts, found, strict=True):
        assert all(span.text == text[span.start : span.end] and "\n\n" not in span.text for span in spans)
        assert all(one.end < other.start for one, other in pairwise(spans))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_svc_finds_a_common_trigger(lang):
    text = next(text for subtype, text in checks(lang) if subtype == "EARTHQUAKE")
    assert "NATURAL_DISASTER" in [span.label for span in load_svc(lang).tag([text])[0]]


def test_the_models_are_small():
    assert 0 < sum(path.stat().st_size for path in MODELS.glob("*.npz")) < 25e6
