import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.labels import SUBTYPES
from newsburst.model.errors import UsageError
from newsburst.model.frame import Frame, Place
from newsburst.pipeline.selection import Selection
from tests.store.made import event, quake

EVENTS = [
    event(
        "floods",
        "Floods close São Paulo's metro",
        frame=Frame("NATURAL_DISASTER", "FLOODS", Place("SP", country="BR")),
    ),
    event("quake", "Houses fall, 1,200 hurt", frame=quake(3)),
    event("vote", "Warren wins the vote", segments=["#TiranaVotes", "metro", "fares"]),
    event("hindi", "पटना में बाढ़ों से नुकसान"),
    event("fire", "東京で火災が発生", frame=Frame("MANMADE_DISASTER", "FIRE")),
]


def selected(**options):
    return " ".join(event.id for event in filter(Selection(**options), EVENTS))


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("SAO paulo", "floods"),
        ("sa\u0303o", "floods"),
        ("flood", "floods"),
        ("metro", "floods vote"),
        ("metro vote", "vote"),
        ("metro AND vote", "vote"),
        ("metro -vote", "floods"),
        ("metro NOT vote", "floods"),
        ("houses OR warren", "quake vote"),
        ("houses, warren", "quake vote"),
        (["houses", "warren"], "quake vote"),
        ("1,200", "quake"),
        ('"paulo sao"', ""),
        ("“são paulo”", "floods"),
        ('"metro fares"', ""),
        ("war", ""),
        ("war*", "vote"),
        ("iran", ""),
        ("tirana", "vote"),
        ("#tiranavotes", "vote"),
        ("arequipa earthquake", "quake"),
        ("बाढ", "hindi"),
        ("火災", "fire"),
    ],
)
def test_query_and_exclude_are_opposites(query, ids):
    assert selected(query=query) == ids
    assert selected(exclude=query).split() == [event.id for event in EVENTS if event.id not in ids.split()]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ({}, "floods quake vote hindi fire"),
        ({"types": "Flood"}, "floods"),
        ({"types": ["EARTHQUAKE,fire"]}, "quake fire"),
        ({"types": "natural"}, "floods quake"),
        ({"types": "man-made"}, "fire"),
        ({"types": "any"}, "floods quake fire"),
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
        assert len(f"{selected(query=[query])} {selected(exclude=[query])}".split()) == len(EVENTS)
