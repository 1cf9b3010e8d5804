import pytest
from msgspec.structs import replace

from newsburst.model.errors import UsageError
from newsburst.model.frame import Casualties, Report
from newsburst.store.browsing import Search, list_stories
from newsburst.store.editing import merge_stories, take_out
from newsburst.store.events import get_event, story_events
from tests.store.made import event, quake
from tests.stories.made import event_of, post, saver, step


def day_of(story, day, frame=None):
    posts = [
        post(f"{story}{day}-{n}", f"Report {n} on {story}, day {day}", story, day, 5 + n) for n in range(3)
    ]
    return step([event_of(f"{story}{day}", posts, frame=frame)], posts, {story: frame})


def toll(dead, day):
    reports = [Report("dead", dead, "dead", f"author-{n}", None, f"a{day}-{n}") for n in range(2)]
    return replace(quake(dead), casualties=Casualties(dead, reports=reports))


def stories(store):
    """The events, posts and dead of each."""
    return sorted(
        (
            [each.id for each in story_events(store, story.id)],
            story.n_posts,
            story.frame and story.frame.casualties.dead,
        )
        for story, _ in list_stories(store, Search(), 9)
    )


def run(store, steps):
    save = saver(store)
    for one in steps:
        save(one)
    return save


def test_a_merge_holds_for_the_rest_of_the_run_and_for_the_next(store):
    steps = [day_of("a", 0, toll(9, 0)), day_of("b", 1), day_of("b", 2)]
    save = run(store, steps[:2])
    merge_stories(store, "b", "a")
    save(steps[2])
    assert stories(store) == [(["a0", "b1", "b2"], 9, 9)]
    run(store, steps)
    assert stories(store) == [(["a0", "b1", "b2"], 9, 9)]


@pytest.mark.parametrize("day", range(3))
def test_a_development_stays_out_with_its_posts_and_its_toll(store, day):
    steps = [day_of("a", each, toll(9, day) if each >= day else None) for each in range(3)]
    run(store, steps)
    own = take_out(store, get_event(store, f"a{day}"))
    apart = sorted([([f"a{day}"], 3, None), ([f"a{each}" for each in range(3) if each != day], 6, None)])
    assert stories(store) == apart
    run(store, steps)
    assert stories(store) == apart
    assert get_event(store, f"a{day}").story_id == own

    merge_stories(store, own, "a")
    run(store, steps)
    assert stories(store) == [(["a0", "a1", "a2"], 9, 9)]


def test_what_makes_no_sense_is_refused(store):
    run(store, [day_of("a", 0), step([event("spam", kept=False, day=1)])])
    for other in ("a", "story-spam"):
        with pytest.raises(UsageError):
            merge_stories(store, other, "a")
    with pytest.raises(UsageError):
        take_out(store, get_event(store, "a0"))
