import pytest

from newsburst.frames.grouping import frames_of
from training.tagger.sentences import parse


def events(marked):
    article = parse(marked)
    frames = frames_of(article.text, article.spans)
    assert all(article.text[s.start : s.end] == s.text for frame in frames for s in frame.spans)
    return [(frame.type, *(span.text for span in frame.spans)) for frame in frames]


def test_mentions_merge_even_under_kindred_subtypes():
    marked = (
        "A [blast](NORMAL_BOMBING) in [Homs.](PLACE) The [attack](TERRORIST_ATTACK) [killed 4.](CASUALTIES)"
    )
    assert events(marked) == [("NORMAL_BOMBING", "blast", "Homs", "attack", "killed 4")]


def test_an_argument_stays_with_the_trigger_of_its_sentence():
    marked = "[Floods](FLOODS) ruined many farms all over [Assam.](PLACE) A [fire](FIRE) hit [Pune.](PLACE)"
    assert events(marked) == [("FLOODS", "Floods", "Assam"), ("FIRE", "fire", "Pune")]


@pytest.mark.parametrize(
    "second",
    [
        "In [2001](TIME) a [fire](FIRE) [killed 90.](CASUALTIES)",
        "[Last year](TIME) a [fire](FIRE) [killed 90.](CASUALTIES)",
        "In a separate [incident](FIRE) in [Agra](PLACE) a [fire](FIRE) [killed 90.](CASUALTIES)",
    ],
)
def test_another_occasion_is_another_event(second):
    first, other = events(f"A [fire](FIRE) [killed 2.](CASUALTIES) {second}")
    assert first == ("FIRE", "fire", "killed 2")
    assert other[-1] == "killed 90"


def test_arguments_alone_make_no_frame():
    assert events("They met in [Agra.](PLACE)") == []


def test_trimming_keeps_a_pair_of_brackets():
    assert events('["Fire,"](FIRE) on [Monday (3 May).](TIME) in [(Agra)](PLACE)') == [
        ("FIRE", "Fire", "Monday (3 May)", "Agra")
    ]
