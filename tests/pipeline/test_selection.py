import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.labels import SUBTYPES
from newsburst.model.errors import UsageError
from newsburst.model.frame import Frame
from newsburst.pipeline.selection import Selection
from tests.searches import SEARCHES, SPOKEN
from tests.store.made import event


def selected(**options):
    return " ".join(event.id for event in filter(Selection(**options), SPOKEN))


@pytest.mark.parametrize(("query", "ids"), [*SEARCHES, (["houses", "warren"], "quake vote")])
def test_query_and_exclude_are_opposites(query, ids):
    assert selected(query=query) == ids
    assert selected(exclude=query).split() == [event.id for event in SPOKEN if event.id not in ids.split()]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ({}, "floods quake vote hi ja ta ar ru pl"),
        ({"types": "Flood"}, "floods"),
        ({"types": ["EARTHQUAKE,fire"]}, "quake ja"),
        ({"types": "natural"}, "floods quake"),
        ({"types": "man-made"}, "ja"),
        ({"types": "any"}, "floods quake ja"),
        ({"types": "landslide"}, ""),
        ({"countries": "pe"}, "quake"),
        ({"countries": ["Brazil", "UK"]}, "floods"),
        ({"types": "natural", "exclude": "metro"}, "quake"),
        ({"types": "flood", "countries": "PE"}, ""),
    ],
)
def test_frames_select(options, ids):
    assert selected(**options) == ids


def test_a_class_is_the_frames_own():
    meteor = event("meteor", frame=Frame("NATURAL_DISASTER", "MISCELLANEOUS"))
    assert Selection(types="natural")(meteor) and not Selection(types="manmade")(meteor)


@pytest.mark.parametrize("subtype", SUBTYPES)
def test_a_subtype_selects_itself_alone(subtype):
    selection = Selection(types=subtype)
    assert [other for other in SUBTYPES if selection(event("a", frame=Frame("NATURAL_DISASTER", other)))] == [
        subtype
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"types": "earthquak"}, "try earthquake"),
        ({"countries": "XX"}, "no country"),
        ({"query": "!!"}, "no word"),
        ({"query": "(a OR b) c"}, "brackets"),
    ],
)
def test_a_wrong_choice_is_refused(options, message):
    with pytest.raises(UsageError, match=message):
        Selection(**options)


@given(st.text(max_size=20))
def test_a_query_is_refused_or_splits_the_events(query):
    with contextlib.suppress(UsageError):
        assert len(f"{selected(query=[query])} {selected(exclude=[query])}".split()) == len(SPOKEN)
