from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from newsburst.model.errors import UsageError
from newsburst.model.frame import Place
from newsburst.store.browsing import Search, facet_counts, list_events, list_stories
from newsburst.store.database import Store
from newsburst.store.events import save_events
from newsburst.store.runs import Run
from tests.searches import SEARCHES, SPOKEN
from tests.store.made import DAY, START, event, quake
from tests.stories.made import event_of, post, saver, step, step_around

# Windows from long before 1970 to far ahead, with ties in score, and stories that span them.
MANY = [
    event(
        f"e{i}",
        day=(i % 20 - 10) ** 5 / 4,
        story_id=f"s{i % 23}",
        score=i * 7 % 10 / 9,
        rank=i // 20 + 1,
        kept=i % 4 > 0,
        lang=["en", "hi", None][i % 3],
        frame=quake(i) if i % 5 == 0 else None,
    )
    for i in range(120)
]
moments = st.none() | st.builds(
    lambda near, hours: near.window_start + timedelta(hours=hours),
    st.sampled_from(MANY),
    st.integers(-30, 30),
)
selections = st.builds(
    Search,
    since=moments,
    until=moments,
    type=st.sampled_from([None, "disaster", "earthquake"]),
    lang=st.sampled_from([None, "hi"]),
    show=st.sampled_from(["kept", "rejected", "all"]),
    order=st.sampled_from(["top", "latest"]),
)


def filled(folder, events):
    with Store(folder / "news.db") as store:
        save_events(store, Run(store, "detect", [], {}).id, events)
        yield store


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    yield from filled(tmp_path_factory.mktemp("many"), MANY)


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    yield from filled(tmp_path_factory.mktemp("spoken"), SPOKEN)


def plainly(chosen):
    found = [
        each
        for each in MANY
        if chosen.show in ("all", "kept" if each.kept else "rejected")
        and (not chosen.since or each.window_end > chosen.since)
        and (not chosen.until or each.window_start < chosen.until)
        and not (chosen.since and chosen.until and chosen.since >= chosen.until)
        and (not chosen.type or each.frame)
        and chosen.lang in (None, each.lang)
    ]
    return sorted(
        found, key=lambda each: -(each.score if chosen.order == "top" else each.window_end.timestamp())
    )


@given(selections, st.integers(1, 50))
def test_pages_of_events_add_up_to_a_plain_filter_and_sort(many, chosen, size):
    found, after = list_events(many, chosen, size)
    while after is not None:
        page, after = list_events(many, chosen, size, after)
        assert page
        found += page
    assert found == plainly(chosen)


@given(selections, st.integers(0, 5))
def test_each_story_is_listed_once_under_its_first_selected_event(many, chosen, skip):
    leads = {}
    for each in plainly(chosen):
        leads.setdefault(each.story_id, each.id)
    found = list_stories(many, chosen, 8, skip)
    assert [(story.id, lead.id) for story, lead in found] == list(leads.items())[skip : skip + 8]


@pytest.mark.parametrize(("query", "expected"), [*SEARCHES, ("wareh", "vote"), ("???", "")])
def test_search(spoken, query, expected):
    assert [each.id for each in list_events(spoken, Search(query), 50)[0]] == expected.split()


@given(st.text(st.sampled_from('"“*:(){}^-+\0 ,aé日ि') | st.characters(exclude_categories=["Cs"])))
def test_nothing_typed_is_taken_for_the_syntax_of_the_index(spoken, typed):
    with suppress(UsageError):
        assert list_events(spoken, Search(f"{typed} ", place=typed, type="absent"), 50) == ([], None)


def test_filters_follow_the_storys_frame_and_a_search_all_its_languages(store):
    def found(**chosen):
        return [story.id for story, _ in list_stories(store, Search(**chosen), 9)]

    save = saver(store)
    elsewhere = replace(quake(1), place=Place("Haifa", "Haifa", "IL"))
    save(step_around([event("e", "Strong tremor shakes the south", story_id="s", frame=elsewhere)]))
    assert found(country="IL") == found(place="Haifa, Israel") == ["s"]
    save(step([], [post("es", "Fuerte sismo sacude el sur del país", "s", 1, lang="es")], {"s": quake(2)}))
    assert found(country="IL") == found(query="Haifa") == []
    assert found(country="PE") == found(place="Peru") == found(query="sismo") == ["s"]
    assert facet_counts(store)["country"] == {"PE": 1}

    other = [post("o", "Walls crack downtown", "other", 2)]
    save(step([event_of("o", other)], other, merged={"other": "s"}))
    assert found(query="walls", country="PE") == ["s"]


def test_a_period_excludes_the_windows_that_only_touch_it(store):
    save_events(store, Run(store, "detect", [], {}).id, [event(str(day), day=day) for day in range(3)])
    found, _ = list_events(store, Search(since=START + DAY, until=START + 2 * DAY), 50)
    assert [each.id for each in found] == ["1"]
