"""Segmentation against brute force."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.model.settings import Settings
from newsburst.pipeline.contexts import contexts
from newsburst.pipeline.slices import slices
from newsburst.pipeline.workers import open_workers
from newsburst.sources.tally import Tally
from tests.detection import reference
from tests.detection.paper_streams import RARE_WORDS, Sample

words = st.sampled_from(["the", "port", "alder", "flood"])
runs = st.lists(words, min_size=1, max_size=8).map(tuple)
links = st.dictionaries(st.lists(words, min_size=1, max_size=3).map(tuple), st.integers(0, 1000), min_size=1)


def best_cost(run, cohesion):
    possible = (path for path in reference.every_segmentation(run) if all(s in cohesion for s in path))
    return max(sum(cohesion[s] for s in path) for path in possible)


@given(days=st.lists(st.lists(runs, min_size=1, max_size=12), min_size=1, max_size=4), links=links)
def test_no_segmentation_is_more_cohesive(tmp_path_factory, days, links):
    # Rare words of its own keep each post from being a copy of another.
    windows = [
        [
            reference.Post(
                f"{day}-{n}", Fraction(n, 24), f"{' '.join(run)}. {' '.join(RARE_WORDS[3 * n : 3 * n + 3])}"
            )
            for n, run in enumerate(posts)
        ]
        for day, posts in enumerate(days)
    ]
    stream = Sample(windows, links)
    options = Settings(lang="en", anchors=stream.write_anchors(tmp_path_factory.mktemp("paper") / "anchors"))
    with open_workers() as workers:
        found = list(contexts(slices([stream.table()], options, Tally()), options, True, workers))
    for context, posts, cohesion in zip(found, days, reference.cohesions(windows, stream.q), strict=True):
        for first, run in zip(context.window.tokens.offsets.tolist(), posts, strict=False):
            starts = context.segments[first : first + len(run)].tolist()
            path = [run[at : at + context.window.phrases.lengths[s]] for at, s in enumerate(starts) if s >= 0]
            assert tuple(word for s in path for word in s) == run
            assert sum(cohesion[s] for s in path) == pytest.approx(best_cost(run, cohesion), rel=1e-9)


@given(run=runs, random=st.randoms())
def test_the_reference_itself_finds_the_best(run, random):
    cohesion = {s: random.random() * len(s) for s in reference.n_grams(run)}
    assert sum(cohesion[s] for s in reference.segment(run, cohesion)) == pytest.approx(
        best_cost(run, cohesion)
    )
