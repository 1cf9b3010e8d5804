import pytest

from newsburst.evaluation.verdicts import score_verdicts


@pytest.mark.parametrize(
    ("candidates", "news", "kept", "right", "percentages"),
    [
        (1007, 67, 36, 33, (92, 49, 64)),
        (1014, 64, 21, 17, (81, 27, 40)),
        (945, 51, 23, 20, (87, 39, 54)),
        (2966, 182, 80, 70, (88, 38, 53)),
    ],
)
def test_the_papers_table_6(candidates, news, kept, right, percentages):
    verdicts = [(True, True)] * right + [(True, False)] * (news - right) + [(False, True)] * (kept - right)
    scores = score_verdicts(verdicts + [(False, False)] * (candidates - len(verdicts)))
    assert (scores.candidates, scores.news, scores.kept, scores.kept_news) == (candidates, news, kept, right)
    assert [100 * scores.precision, 100 * scores.recall, 100 * scores.f1] == pytest.approx(
        percentages, abs=0.5
    )


def test_precision_is_unknown_when_nothing_was_kept():
    scores = score_verdicts([(True, False)])
    assert (scores.precision, scores.recall) == (None, 0)
