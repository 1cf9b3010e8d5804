from datetime import timedelta

from newsburst.store.stories import summarise, volume
from tests.store.made import START, event, quake


def test_a_story_adds_up_its_kept_events_and_takes_the_latest_toll():
    story = summarise(
        [
            event("late", day=3, story_id="s", frame=quake(9)),
            event("first", story_id="s", frame=quake(3)),
            event("beside", story_id="s", rank=2),
            event("dropped", day=5, story_id="s", kept=False, frame=quake(900)),
        ]
    )
    assert (story.n_events, story.n_posts, sum(story.spark)) == (3, 60, 60)
    assert (story.first_seen, story.last_seen) == (START + timedelta(hours=5), START + timedelta(hours=86))
    assert story.frame.casualties.dead == 9


def test_a_steady_story_has_a_flat_sparkline():
    assert summarise([event(str(day), day=day, timeline=[1] * 12) for day in range(3)]).spark == [2] * 18


def test_sliding_windows_count_each_moment_once():
    slices = volume([event("a", timeline=[1] * 12), event("b", day=0.25, timeline=[2] * 12)])
    assert [part.posts for part in slices] == [1] * 3 + [2] * 12
    assert {part.expected for part in slices} == {0.05}
