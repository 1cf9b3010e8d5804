from pathlib import Path

import newsburst
from newsburst.stories.tracking.judge import Judge
from newsburst.stories.tracking.matching import _mutual

HEADLINES = Path(__file__).parents[2] / "examples" / "headlines.csv"


def test_a_pair_waits_while_either_side_has_a_likelier_one():
    likely = {(0, 1): 0.9, (1, 2): 0.8, (2, 3): 0.7, (4, 5): 0.4}
    assert _mutual(likely) == [(0, 1), (4, 5)]


def test_the_sieve_changes_no_story(monkeypatch):
    sieved = list(newsburst.detect(HEADLINES).stories)
    assert any(len(story.developments) > 1 for story in sieved)
    monkeypatch.setattr(Judge, "sieve", lambda self, is_desk: None)
    assert list(newsburst.detect(HEADLINES).stories) == sieved
