from msgspec.structs import replace

from newsburst.evaluation.frames import score_links, score_spans
from training.tagger.sentences import parse


def test_answers_count_by_their_words_and_repeats_count():
    labelled = parse("[fire](FIRE) [fire](FIRE) [flood](FLOODS) [in Goa](PLACE) [a bus](PARTICIPANT)")
    found = parse("[fire](FIRE) fire [flood](STORM) in [Goa](PLACE) a bus")
    scores = score_spans([found.spans], [labelled.spans])
    assert scores["task1"] == {"precision": 1, "recall": 0.667, "f1": 0.8, "labelled": 3}
    assert scores["task2"] == {"precision": 0.333, "recall": 0.25, "f1": 0.286, "labelled": 4}
    assert (scores["FIRE"]["recall"], scores["FLOODS"]["recall"]) == (0.5, 0)


def test_an_answer_in_another_article_is_wrong():
    spans = parse("[fire](FIRE)").spans
    assert score_spans([spans, []], [[], spans])["task1"]["f1"] == 0


def test_links():
    article = parse("A [fire](FIRE) in [Goa.](PLACE) A [fire](FIRE) on [Monday.](TIME)")
    assert score_links([replace(article, links=[(1, 0), (3, 0), (2, 0)])]) == {
        "argument_to_trigger": 0.5,
        "argument_to_event": 1,
        "merging_f1": 1,
    }
    assert score_links([replace(article, links=[(1, 0), (3, 2)])])["merging_f1"] == 0.667
