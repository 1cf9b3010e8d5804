"""The package against the plain reference, from posts to judged candidates."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.model.settings import Settings
from newsburst.pipeline.batch import detect_windows
from newsburst.sources.tally import Tally
from tests.detection import reference
from tests.detection.paper_streams import key_of, sample


def compare(stream, preset, folder):
    """Gives the reference's candidates, once the package's have proved the same."""
    anchors = stream.write_anchors(folder / "anchors")
    options = Settings(preset=preset, lang="en", anchors=anchors, keep_rejected=True, frames=False)
    found = list(detect_windows([stream.table()], options, Tally()))
    expected = list(reference.detect(stream.windows, stream.q, preset == "duarte", key_of))
    for window, candidates in zip(found, expected, strict=True):
        events = {tuple(event.segments): event for event in window.step.events}
        wanted = {tuple(map(" ".join, candidate.segments[:10])): candidate for candidate in candidates}
        assert sorted(events) == sorted(wanted)
        for segments, candidate in wanted.items():
            event = events[segments]
            assert event.post_ids == [post.id for post in candidate.posts]
            features = {name: event.why.features[name] for name in candidate.features}
            assert features == pytest.approx(candidate.features, abs=1e-4)
            if preset == "twevent":
                best = max(other.newsworthiness for other in candidates)
                assert event.score == pytest.approx(candidate.newsworthiness / best, abs=1e-4)
                assert event.kept == candidate.kept
    return [candidate for candidates in expected for candidate in candidates]


@pytest.mark.parametrize("preset", ["twevent", "duarte"])
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), days=st.integers(1, 9), with_authors=st.booleans())
def test_candidates_and_features_agree(tmp_path_factory, preset, seed, days, with_authors):
    compare(sample(seed, days, with_authors), preset, tmp_path_factory.mktemp("paper"))


def test_a_long_stream_agrees_and_exercises_every_feature(tmp_path):
    candidates = compare(sample(5, reference.REMEMBERED_WINDOWS + 6, True), "twevent", tmp_path)
    assert {candidate.kept for candidate in candidates} == {True, False}
    assert {len(segment) for candidate in candidates for segment in candidate.segments} == {1, 2, 3}
    assert len(candidates[0].features) == 12
    for name in candidates[0].features:
        assert len({candidate.features[name] for candidate in candidates}) > 1, name
