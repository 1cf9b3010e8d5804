from newsburst.store.browsing import Selection, facet_counts, list_events, list_stories
from newsburst.store.events import events_quoting, save_events
from newsburst.store.labels import read_labels, save_label
from newsburst.store.runs import Run
from tests.store.made import DAY, START, event, quake


def ids(store, **selection):
    return sorted(found.id for found in list_events(store, Selection(show="all", **selection), 100)[0])


def detect(store, name, *days):
    run = Run(store, "detect", [name], {})
    for day, events in enumerate(days):
        run.replace_window(START + day * DAY, START + (day + 1) * DAY, events)
    run.finish()


def test_a_rerun_replaces_its_windows_and_keeps_labels(store):
    detect(store, "a.csv", [event("old", frame=quake(3))], [event("gone", day=1)], [event("later", day=2)])
    save_label(store, event("old"), True)
    detect(store, "a.csv", [event("new")], [])
    assert ids(store) == ids(store, query="tram") == ["later", "new"]
    assert facet_counts(store) == {"type": {}, "country": {}, "lang": {"en": 2}}
    assert [(label.news, label.features) for label in read_labels(store)] == [(True, {"burst": 3.5})]


def test_a_renamed_file_is_a_rerun_but_another_stream_is_not(store):
    save_events(store, Run(store, "watch", ["a.csv"], {}).id, [event("live")])
    detect(store, "a.csv", [event("a"), event("a2")], [event("a3", day=1)])
    detect(store, "b.csv", [event("b")])
    detect(store, "copy of a.csv", [event("c", post_ids=["post-a"])], [])
    assert ids(store) == ["b", "c", "live"]


def test_only_the_same_unfinished_run_resumes(store):
    Run(store, "detect", ["a.csv"], {"window": DAY}).replace_window(START, START + DAY, [], b"saved")
    resumed = Run(store, "detect", ["a.csv"], {"window": DAY})
    assert (resumed.done_until, resumed.state) == (START + DAY, b"saved")
    resumed.finish()
    again = Run(store, "detect", ["a.csv"], {"window": DAY})
    assert again.done_until is None
    again.replace_window(START, START + DAY, [], b"saved")
    assert Run(store, "detect", ["a.csv"], {"window": 2 * DAY}).state is None


def test_a_rewritten_event_leaves_nothing_of_its_old_self(store):
    run = Run(store, "watch", [], {}).id
    save_events(store, run, [event("a", "Three dead in quake", frame=quake(3))])
    assert [found.id for found in events_quoting(store, ["toll-3"])] == ["a"]
    assert [found.id for found in events_quoting(store, authors=["author-a"])] == ["a"]
    save_events(store, run, [event("a", "Nine dead in quake", frame=quake(9))])
    assert (ids(store, query="three"), ids(store, query="nine")) == ([], ["a"])
    assert events_quoting(store, ["toll-3"]) == []
    [(story, _)] = list_stories(store, Selection(), 10)
    assert (story.n_events, story.frame.casualties.dead) == (1, 9)
