"""Stories in the store, from hand-made steps."""

import math
from datetime import timedelta

import pytest
from msgspec.structs import asdict, replace

from newsburst.model.event import Alert
from newsburst.model.story import Story
from newsburst.sources.live.source import Deleted
from newsburst.store import telling
from newsburst.store.alerts import record_alert
from newsburst.store.browsing import Search, get_story, list_stories
from newsburst.store.database import Store
from newsburst.store.events import get_event, linked_story, mark_untold
from newsburst.store.posts import erase, expire
from newsburst.store.runs import Run
from newsburst.store.story_posts import ids_and_times
from newsburst.store.succession import Succession
from newsburst.stories.step import combined
from tests.store.made import DAY, START, event, quake
from tests.stored_alerts import read_alerts
from tests.stories.made import event_of, post, saver, step, told

WORDS = [
    "rescuers",
    "dig",
    "through",
    "rubble",
    "while",
    "aftershocks",
    "close",
    "roads",
    "and",
    "schools",
    "across",
    "the",
    "southern",
    "valley",
]


def posts(story, day, count, first=0, **more):
    texts = (
        f"Arequipa quake {story[0]}{day}x{n}: {' '.join(WORDS[n % 7 : n % 7 + 6])}"
        for n in range(first, first + count)
    )
    return [
        post(f"{story}-{day}-{n}", text, story, day, hour=n % 230 / 10, **{"fit": 1 - n % 9 / 20} | more)
        for n, text in enumerate(texts, first)
    ]


def renamed(own, story):
    return [each | {"story_id": story} for each in own]


def post_ids(store, id):
    return set(ids_and_times(store, id)[0])


def ids(*groups):
    return {each["id"] for own in groups for each in own}


BURST, QUIET, LATER = posts("quake", 0, 12), posts("quake", 2, 3), posts("quake", 3, 8)
STEPS = [
    step([event_of("e1", BURST)], BURST, {"quake": quake(3)}),
    step([], QUIET, {"quake": quake(5)}),
    step([event_of("e2", LATER)], LATER, {"quake": quake(9)}),
]


def test_the_store_tells_a_story_as_a_file_does(store):
    days = [posts("s", 0, 400), posts("s", 1, 200, lang="en"), posts("s", 4, 9, lang="es", author="ana")]
    events, save = [event_of("e", days[0][200:]), event_of("f", days[2])], saver(store, tz="Asia/Kolkata")
    for own in reversed(days):
        save(step([one for one in events if one.headline_post_id in ids(own)], own, {"s": quake(3)}))
    expected = told([each for own in days for each in own], events, quake(3), zone="Asia/Kolkata")
    stored = asdict(get_story(store, "s"))
    same = set(Story.__struct_fields__) - {"rank", "developments", "post_ids", "frame"}
    assert {name: stored[name] for name in same} == {name: getattr(expected, name) for name in same}
    assert ids_and_times(store, "s")[0] == expected.post_ids and sum(stored["spark"]) == 609
    mark_untold(store, ["s"])
    assert asdict(get_story(store, "s")) == stored


def test_a_story_has_its_own_frame_and_the_posts_of_days_without_an_event(store):
    save = saver(store)
    for one in STEPS[:2]:
        save(one)
    small = posts("tram", 0, 4)
    save(step([event_of("t", small, score=0.9), event("no", kept=False, story_id="no")], small))
    listed = [story for story, _ in list_stories(store, Search(show="all"), 9)]
    assert {(story.id, story.rank, story.n_posts) for story in listed} == {
        ("quake", 1, 15),
        ("tram", 2, 4),
        ("no", 0, 20),
    }
    story = get_story(store, "quake")
    assert ([bar.posts for bar in story.volume], story.frame.casualties.dead) == ([12, 0, 3], 5)


@pytest.mark.parametrize("at_once", [False, True])
def test_a_merge_moves_events_posts_alerts_and_links(store, at_once):
    young, younger = posts("young", 1, 5), posts("new", 2, 4)
    steps = [
        STEPS[0],
        step([event_of("y", young)], young),
        step([event_of("n", younger)], younger),
        step(merged={"new": "young"}),
        step(frames={"quake": quake(7)}, merged={"young": "quake"}),
    ]
    record_alert(store, "live", Alert("new", START, steps[2].events[0]), [])
    save = saver(store, "live")
    for one in [combined(steps)] if at_once else steps:
        save(one)
    [(story, _)] = list_stories(store, Search(), 9)
    assert (story.id, story.rank, story.n_events, story.n_sources, story.frame.casualties.dead) == (
        "quake",
        1,
        3,
        21,
        7,
    )
    assert post_ids(store, "quake") == ids(BURST, young, younger)
    assert get_event(store, "n").story_id == read_alerts(store)[0].event.story_id == "quake"
    assert linked_story(store, "new") == linked_story(store, "young") == "quake"
    assert store.sql.execute("SELECT * FROM scores").fetchall() == [(story.score, 1)]


@pytest.fixture
def rerun(store):
    """A second run, after STEPS."""
    save = saver(store)
    for one in STEPS:
        save(one)
    return saver(store)


def test_a_rerun_replaces_a_storys_posts_under_its_id(store, rerun):
    burst, later = renamed(BURST[:10], "again"), renamed(LATER, "again")
    first = rerun(step([event_of("r1", burst)], burst, {"again": quake(2)}), BURST)
    rerun(step([], renamed(QUIET[:1], "again")), QUIET)
    rerun(step([event_of("r2", later)], later, {"again": quake(8)}))
    assert (first.events[0].id, set(first.posts["story_id"]), list(first.frames)) == (
        "e1",
        {"quake"},
        ["quake"],
    )
    story = get_story(store, "quake")
    assert post_ids(store, "quake") == ids(burst, QUIET[:1], later)
    assert (story.n_posts, story.n_events, story.frame.casualties.dead) == (19, 2, 8)


def test_a_rerun_of_a_part_leaves_the_story_whole(store, rerun):
    before, part = get_story(store, "quake"), renamed(BURST[:7], "again")
    rerun(step([event_of("r1", part)], part, {"again": quake(2)}), BURST[:8])
    assert get_story(store, "quake") == before and post_ids(store, "quake") == ids(BURST, QUIET, LATER)


def test_a_story_that_a_rerun_does_not_find_keeps_its_posts_unless_the_method_differs(store, rerun):
    for save, left in (rerun, ids(BURST, QUIET, LATER)), (saver(store, preset="twevent"), set()):
        for own in BURST, QUIET, LATER:
            save(step(), own)
        assert post_ids(store, "quake") == left and bool(list_stories(store, Search(), 9)) == bool(left)


def test_a_rerun_that_merges_again_changes_nothing(store):
    young = posts("young", 1, 5)
    steps = [
        STEPS[0],
        step([event_of("y", young)], young),
        step(frames={"quake": quake(3)}, merged={"young": "quake"}),
    ]
    stories = []
    for _ in range(2):
        save = saver(store)
        last = [save(one) for one in steps][-1]
        stories.append(list_stories(store, Search(), 9))
    assert stories[0] == stories[1] and stories[1][0][0].n_posts == 17 and not last.merged


def test_a_rerun_makes_one_story_of_what_was_stored_in_pieces(store):
    save, piece = saver(store), renamed(LATER, "piece")
    save(STEPS[0])
    save(step([event_of("p", piece)], piece))
    save = saver(store)
    assert [event.story_id for one in STEPS for event in save(one).events] == ["quake", "quake"]
    assert post_ids(store, "quake") == ids(BURST, QUIET, LATER) and not post_ids(store, "piece")
    assert (linked_story(store, "piece"), get_event(store, "p").story_id) == ("quake", "quake")


def test_a_rerun_with_less_of_a_past_leaves_two_stories_apart(store):
    save, other = saver(store), posts("other", 3, 6)
    save(step(), BURST)
    save(step([*STEPS[2].events, event_of("o", other)], LATER + other))
    both = [event_of("r1", renamed(LATER, "one")), event_of("r2", renamed(other, "one"))]
    saved = saver(store)(step(both, renamed(LATER + other, "one")))
    assert [event.story_id for event in saved.events] == ["quake", "other"]
    assert (post_ids(store, "quake"), post_ids(store, "other")) == (ids(LATER), ids(other))


def test_a_story_that_a_rerun_finds_sooner_keeps_its_stored_id(store):
    saver(store)(STEPS[2])
    save, burst, later = saver(store), renamed(BURST, "sooner"), renamed(LATER, "sooner")
    save(step([event_of("r1", burst)], burst, young=["sooner"]))
    assert save(step([event_of("r2", later)], later, young=["sooner"])).merged == {"sooner": "quake"}
    assert post_ids(store, "quake") == ids(BURST, LATER) and get_event(store, "r1").story_id == "quake"


def test_expired_posts_still_count_and_deleted_ones_leave(store):
    save, crowd = saver(store, "live"), posts("quake", 0, 60, first=12)
    wire = post("wire-3", "3 dead in Arequipa", "quake", author="wire")
    save(step([event_of("e1", BURST)], [*BURST, *crowd, wire], {"quake": quake(3)}))
    before = get_story(store, "quake")
    expire(store, 1, "live", 0, (START + DAY).timestamp())
    [(texts, authors)] = store.sql.execute("SELECT count(text), count(author) FROM story_posts")
    assert texts == authors <= 10
    save(step([event_of("e2", QUIET)], QUIET, {"quake": quake(3)}))
    story = get_story(store, "quake")
    assert ([bar.posts for bar in story.volume], story.evidence[0]) == ([73, 0, 3], before.evidence[0])

    first = story.evidence[0]
    erase(store, Deleted(frozenset([first.id, QUIET[1]["id"]]), frozenset(["wire", crowd[-1]["author"]])))
    story = get_story(store, "quake")
    assert (story.n_sources, [bar.posts for bar in story.volume]) == (72, [70, 0, 2])
    assert story.frame.casualties.unconfirmed == ["dead"]
    tables = ("story_posts", "tellings", "frames", "events")
    assert first.text not in str([store.sql.execute(f"SELECT * FROM {table}").fetchall() for table in tables])


def test_a_commit_reads_no_more_of_a_long_story_than_of_a_short_one(store):
    def work(story, count):
        own = [each for day in range(2) for each in posts(story, day, count)]
        save(step([event_of(story, own[:9])], own))
        instructions = []
        store.sql.set_progress_handler(lambda: instructions.append(100), 100)
        save(step([], posts(story, 1, 5, first=count)))
        store.sql.set_progress_handler(None, 0)
        return sum(instructions)

    save = saver(store, "live", window=timedelta(minutes=30))
    assert work("long", 5000) < 1.2 * work("short", 250)


def test_telling_stops_when_its_time_is_up_and_readers_do_not_notice(store):
    save, other = saver(store), posts("tram", 0, 4)
    save(combined([STEPS[0], step([event_of("t", other)], other)]))
    before = list_stories(store, Search(), 9)
    mark_untold(store, ["quake", "tram"])
    telling.retell(store, seconds=0)
    assert store.sql.execute("SELECT story_id FROM tellings WHERE body IS NULL").fetchall() == [("tram",)]
    assert list_stories(store, Search(), 9) == before


def test_a_steady_story_has_a_flat_sparkline(store):
    own = [post(f"p{hour}", f"Rain goes on, hour {hour}", "s", hour=hour) for hour in range(72)]
    saver(store)(step([replace(event_of("e", own[:24]), n_posts=24)], own))
    assert get_story(store, "s").spark == [3] * 24


@pytest.mark.parametrize(("stream", "left"), [("detect", {"brief", "unstated"}), ("live", set())])
def test_brief_stories_are_left_to_readers_who_find_the_same(store, stream, left):
    spanish = post("es", "El terremoto deja sin luz a los pueblos del sur", "mixed")
    stories = {
        "brief": posts("brief", 0, 4, lang="en"),
        "unstated": posts("unstated", 0, 4),
        "mixed": [*posts("mixed", 0, 4), spanish],
        "long": posts("long", 0, 30, lang="en"),
    }
    events = [event_of(id, own) for id, own in stories.items()]
    found = step(events, [each for own in stories.values() for each in own], {"brief": quake(3)})
    with Store(store.path.with_name("told.db")) as whole:
        saver(whole, stream)(found)
        Succession(store, stream, Run(store, "detect", [], {}).id).save(found, found.posts, math.inf)
        telling.leave_brief_stories(store)
        telling.retell(store)
        assert stories.keys() - {id for (id,) in store.sql.execute("SELECT story_id FROM tellings")} == left
        for search in (Search(), Search(country="PE"), Search("terremoto")):
            assert list_stories(store, search, 9) == list_stories(whole, search, 9) != []


@pytest.mark.parametrize("is_at_hand", [True, False])
def test_a_post_that_a_rerun_gives_to_another_story_leaves_its_first(store, is_at_hand):
    first, later = posts("quake", 0, 9), posts("tram", 1, 5)
    saver(store)(step([event_of("q", first)], first))
    taken = [first[-1] | {"id": "renumbered", "story_id": "tram"}]
    saver(store)(step([event_of("t", later)], taken + later), read=taken * is_at_hand + later)
    assert (post_ids(store, "quake"), post_ids(store, "tram")) == (ids(first[:-1]), ids(taken, later))
    assert get_story(store, "quake").n_posts == 8 and get_event(store, "q")


def test_a_story_that_loses_every_post_to_a_rerun_is_told_from_its_event(store):
    first, other = posts("quake", 0, 2), posts("tram", 1, 5)
    saver(store)(step([event_of("q", first)], first))
    saver(store)(step([event_of("t", other)], renamed(first, "tram") + other), read=other)
    assert [story.id for story, _ in list_stories(store, Search(), 9)] == ["tram", "quake"]
    assert not post_ids(store, "quake")
