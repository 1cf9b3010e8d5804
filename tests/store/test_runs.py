from newsburst.store.browsing import Search, facet_counts, list_events, list_stories
from newsburst.store.events import events_quoting, save_events
from newsburst.store.runs import Run
from tests.store.made import DAY, START, event, quake


def ids(store, **selection):
    return sorted(found.id for found in list_events(store, Search(show="all", **selection), 100)[0])


def test_only_the_same_unfinished_run_resumes(store):
    Run(store, "detect", ["a.csv"], {"window": DAY}).advance(START + DAY, b"saved")
    resumed = Run(store, "detect", ["a.csv"], {"window": DAY})
    assert (resumed.done_until, resumed.state) == (START + DAY, b"saved")
    resumed.finish()
    again = Run(store, "detect", ["a.csv"], {"window": DAY})
    assert again.done_until is None
    again.advance(START + DAY, b"saved")
    assert Run(store, "detect", ["a.csv"], {"window": 2 * DAY}).state is None


def test_a_rewritten_event_leaves_nothing_of_its_old_self(store):
    run = Run(store, "watch", [], {}).id
    save_events(store, run, [event("a", "Three dead in quake", frame=quake(3))])
    assert [found.id for found in events_quoting(store, ["toll-3"])] == ["a"]
    assert [found.id for found in events_quoting(store, authors=["author-a"])] == ["a"]
    save_events(store, run, [event("a", "Nine dead in quake", frame=quake(9))])
    assert (ids(store, query="three"), ids(store, query="nine")) == ([], ["a"])
    assert events_quoting(store, ["toll-3"]) == []
    assert facet_counts(store) == {"type": {"EARTHQUAKE": 1}, "country": {"PE": 1}, "lang": {"en": 1}}
    [(story, _)] = list_stories(store, Search(), 10)
    assert (story.n_events, story.headline) == (1, "Nine dead in quake")
