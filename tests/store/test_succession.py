"""The rules of replacement, on hand-made events."""

from datetime import timedelta, timezone

import polars as pl
import pytest
from msgspec.structs import replace

from newsburst.model.posts import conform
from newsburst.store.events import linked_story
from newsburst.store.marks import evidence_marks
from newsburst.store.runs import Run
from newsburst.store.succession import Succession
from newsburst.stories.step import empty_step
from tests.store.made import DAY, START, event, label, stored

POSTS = pl.DataFrame(
    {"id": str(n), "time": START + timedelta(minutes=10 * n), "text": f"post {n}"} for n in range(100)
)


def over(id, first, stop, **fields):
    return event(id, post_ids=list(map(str, range(first, stop))), n_posts=stop - first, **fields)


@pytest.fixture
def run(store):
    def run(*events, posts=POSTS, **settings):
        made = Run(store, "detect", [], settings)
        succession = Succession(store, "detect", made.id)
        succession.begin()
        step = empty_step(conform(posts))._replace(events=list(events))
        named = succession.save(step, posts, (START + DAY).timestamp()).events
        succession.finish()
        made.finish()
        return [(one.id, one.story_id) for one in named]

    return run


def test_links_to_a_story_that_was_absorbed_lead_to_its_heir(store, run):
    run(over("a", 10, 30), over("b", 30, 40), over("c", 40, 70))
    assert run(over("ab", 10, 40), over("c", 40, 70)) == [("a", "story-a"), ("c", "story-c")]
    assert run(over("abc", 10, 65)) == [("a", "story-a")]
    assert list(stored(store.path)) == ["a"]
    assert [linked_story(store, f"story-{id}") for id in "abcd"] == ["story-a"] * 3 + [None]


def test_a_labelled_event_is_not_absorbed(store, run):
    run(over("a", 10, 30), over("b", 30, 40))
    label(store.path, [event("b")])
    run(over("ab", 10, 40))
    assert stored(store.path).keys() == {"a", "b"}


def test_the_larger_part_of_a_split_event_inherits(run):
    run(over("a", 10, 40))
    assert run(over("small", 10, 20), over("large", 20, 40)) == [("small", "story-small"), ("a", "story-a")]


def test_a_story_that_is_found_again_takes_its_new_events_along(run):
    run(over("a", 10, 30))
    assert run(over("x", 50, 70, story_id="s"), over("y", 10, 30, story_id="s")) == [
        ("x", "story-a"),
        ("a", "story-a"),
    ]


def test_only_other_options_withdraw_an_event_that_is_not_found_again(store, run):
    run(over("a", 10, 30), over("junk", 50, 60, kept=False))
    run()
    assert list(stored(store.path)) == ["a"]
    run(posts=POSTS[5:], preset="twevent")
    assert list(stored(store.path)) == ["a"]
    run(preset="twevent")
    assert not stored(store.path)


def test_a_rejection_needs_as_long_a_past(store, run):
    run(over("a", 10, 30))
    assert run(over("cold", 10, 30, kept=False), posts=POSTS[5:]) == [("cold", "story-cold")]
    assert stored(store.path)["a"].kept
    assert run(over("a", 10, 30, kept=False)) == [("a", "story-a")]
    assert not stored(store.path)["a"].kept


def test_a_larger_event_from_an_overlapping_stream_is_stored_beside(store, run):
    run(over("a", 10, 30))
    assert run(over("b", 15, 90), posts=POSTS[15:]) == [("b", "story-a")]
    assert stored(store.path)["a"] == over("a", 10, 30) and len(stored(store.path)) == 2


def test_evidence_is_marked_alike_on_both_sides_of_a_clock_change():
    [post] = event("a").evidence
    times = [post.time.astimezone(timezone(timedelta(hours=hours))) for hours in (1, 2)]
    across = event("a", evidence=[replace(post, time=time) for time in times])
    assert evidence_marks(across).tolist() == evidence_marks(event("a")).tolist()
