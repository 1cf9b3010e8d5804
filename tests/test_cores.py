import newsburst
from newsburst import cores
from newsburst.evaluation.generator import Stream


def test_the_parts_cover_every_row_once_and_in_order(monkeypatch):
    monkeypatch.setattr(cores, "PART", 7)
    for n_rows in 0, 1, 7, 8, 50:
        parts = cores.across_cores(lambda part: range(part.start, part.stop), n_rows)
        assert [row for part in parts for row in part] == list(range(n_rows))


def test_a_window_in_parts_gives_what_it_gives_whole(monkeypatch):
    posts = Stream(days=5, posts_per_day=1500).posts()
    whole = newsburst.detect(posts)
    monkeypatch.setattr(cores, "PART", 333)
    in_parts = newsburst.detect(posts)
    assert list(in_parts) == list(whole) != []
    assert list(in_parts.stories) == list(whole.stories)
