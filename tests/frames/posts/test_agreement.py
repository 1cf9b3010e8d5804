from datetime import UTC, datetime, timedelta

import msgspec
import polars as pl
import pytest

from newsburst.frames.posts import echo_of, frame_of, history, may_be_disaster, without_posts

START = datetime(2013, 10, 15, 1, tzinfo=UTC)
QUAKE = [
    "Strong earthquake shakes Bohol this morning",
    "Quake in Bohol this morning leaves 20 dead, churches down",
    "Philippines: 20 killed, 40 injured in magnitude 7.2 earthquake",
    "Felt the earthquake all the way in Cebu!",
]


def table(texts, day=0):
    rows = range(len(texts))
    return pl.DataFrame(
        {
            "id": [f"{day}.{row}" for row in rows],
            "time": [START + timedelta(days=day, minutes=row) for row in rows],
            "text": texts,
            "author": [f"author{row}" for row in rows],
        }
    )


def framed(texts, lang="en", earlier=None, day=0):
    return frame_of(table(texts, day), {row: row for row in range(len(texts))}, lang, earlier)


def test_what_where_when_and_how_many():
    frame = framed(QUAKE)
    assert (frame.class_, frame.type) == ("NATURAL_DISASTER", "EARTHQUAKE")
    assert (frame.place.name, frame.place.country, frame.time.iso) == ("Bohol", "PH", "2013-10-15")
    casualties = frame.casualties
    assert (casualties.dead, casualties.injured, casualties.unconfirmed) == (20, 40, ["injured"])
    first = casualties.reports[0]
    assert (first.text, first.source, first.time) == ("20 dead", "author1", START + timedelta(minutes=1))
    assert {span.label for span in frame.spans} == {"NATURAL_DISASTER", "PLACE", "TIME", "CASUALTIES"}
    for span in frame.spans:
        assert QUAKE[int(span.post_id[2:])][span.start : span.end] == span.text


def test_a_story_keeps_its_place_day_and_toll_history():
    later = ["Quake death toll rises to 93", "93 dead after the earthquake, rescuers say today"]
    frame = framed(later, earlier=framed(QUAKE), day=1)
    assert (frame.place.name, frame.time.iso) == ("Bohol", "2013-10-15")
    assert [report.count for report in history(frame.casualties.reports, "dead")] == [20, 93]


def test_a_story_that_moves_across_a_large_country_starts_afresh():
    first = framed([f"Earthquake in Anchorage this morning leaves 20 dead, says {who}" for who in "AB"])
    assert (first.place.name, first.time.iso, first.casualties.dead) == ("Anchorage", "2013-10-14", 20)
    far = framed(["Earthquake shakes Los Angeles", "Strong quake in Los Angeles"], earlier=first, day=2)
    assert (far.place.name, far.time, far.casualties.dead) == ("Los Angeles", None, None)
    close = framed(["Earthquake damage in Wasilla", "Quake wrecked roads in Wasilla"], earlier=first, day=2)
    assert (close.place.name, close.time, close.casualties.dead) == ("Wasilla", first.time, 20)


def test_a_story_keeps_its_subtype_when_the_wording_turns_general():
    later = ["Mourning the victims of the attack", "The attack left many dead"]
    assert framed(later).type == "CRIME"
    assert framed(later, earlier=framed(["Gunmen open fire", "Shots fired, gunman seen"])).type == "SHOOT_OUT"


def test_copies_back_a_figure_once_but_a_rewrite_with_a_new_figure_counts():
    texts = [
        "Quake toll rises to 12",
        "RT Quake toll rises to 12",
        "Earthquake: 18 dead",
        "Quake toll rises to 18",
    ]
    casualties = frame_of(table(texts), {0: 0, 1: 0, 2: 2, 3: 0}, "en").casualties
    assert [report.count for report in casualties.reports] == [12, 18, 18]
    assert (casualties.dead, casualties.unconfirmed) == (18, [])


def test_reading_the_same_posts_again_adds_no_reports():
    frame = framed(QUAKE)
    assert framed(QUAKE, earlier=frame).casualties == frame.casualties


def test_a_disaster_in_another_country_does_not_inherit_the_toll():
    frame = framed(["Earthquake hits Chile", "Big quake in Chile"], earlier=framed(QUAKE), day=1)
    assert (frame.place.country, frame.casualties.dead) == ("CL", None)


def test_a_long_story_stays_small_and_keeps_its_history():
    frame = None
    for day in range(6):
        frame = framed([f"Quake: {10 * (day + 1)} dead"] * 150, earlier=frame, day=day)
    assert len(frame.casualties.reports) <= 200
    assert [report.count for report in history(frame.casualties.reports, "dead")] == [10, 20, 30, 40, 50, 60]


def test_a_deleted_post_takes_its_words_and_its_toll_along():
    frame = without_posts(framed(QUAKE), {"0.0", "0.1"})
    assert (frame.casualties.dead, frame.casualties.unconfirmed) == (20, ["dead", "injured"])
    saved = msgspec.json.encode(frame)
    assert not any(trace in saved for trace in (b"author1", b'"0.1"', b"20 dead", b"this morning"))


def test_parts_of_the_toll_and_other_disasters_do_not_replace_it():
    texts = ["Gunmen kill 12 in Paris", "12 dead in Paris shooting"]
    texts += 3 * [
        "Two police officers killed in the Paris shooting",
        "Meanwhile 500 died of covid",
        "And 40 killed in Yemen",
    ]
    casualties = framed(texts).casualties
    assert (casualties.dead, {report.count for report in casualties.reports}) == (12, {12})


def test_plain_reports_count_among_many_replies():
    replies = ["So true", "@ann well said", "I cannot agree", "What a day", "Read this"]
    assert framed(40 * ["Gunmen storm an office in Paris", *replies[:4]] + replies).type == "SHOOT_OUT"


@pytest.mark.parametrize(("town", "subtype"), [("Cebu", "EARTHQUAKE"), ("Boston", None)])
def test_grief_takes_the_subtype_of_a_disaster_in_the_same_place(town, subtype):
    texts = [f"Pray for {town}", f"Donate to the victims in {town}", f"Stay safe, {town}!"]
    assert framed(texts) is None
    echo = echo_of(table(texts), {0: 0, 1: 1, 2: 2}, "en", [framed(QUAKE)])
    assert (echo and echo.type) == subtype


def test_a_cause_needs_two_sources():
    texts = ["Deadly blaze sparked by fireworks in a club", "Huge blaze, many hurt"]
    assert framed(texts).reason is None
    assert framed([*texts, "Police: fire caused by indoor fireworks"]).reason == "fireworks"


@pytest.mark.parametrize(
    ("subtype", "lang", "texts"),
    [
        ("TRAIN_COLLISION", "es", ["Accidente de tren: hay heridos", "Descarrila un tren, varios muertos"]),
        ("FIRE", "pt", ["Incêndio em boate deixa feridos", "Bombeiros combatem o incêndio"]),
        ("FLOODS", "it", ["Alluvione, case evacuate", "Maltempo e allagamenti: due dispersi"]),
        ("VEHICULAR_COLLISION", "hi", ["बस हादसे में कई घायल", "ट्रक और बस की टक्कर, दो की मौत"]),
        ("CYCLONE", "bn", ["ঘূর্ণিঝড়ে নিহত ৩", "উপকূলে ঘূর্ণিঝড়ের তাণ্ডব"]),
        ("LAND_SLIDE", "mr", ["दरड कोसळून दोन ठार", "घाटात दरड कोसळली"]),
        ("EARTHQUAKE", "ta", ["கடும் நிலநடுக்கம்", "நிலநடுக்கத்தில் இருவர் பலி"]),
        ("AVIATION_HAZARD", "ru", ["Самолет потерпел крушение", "Крушение самолета, есть погибшие"]),
        ("FOREST_FIRE", "en", ["Fire burns 900 acres, homes evacuated", "Stay safe #hillwildfire"]),
        ("INDUSTRIAL_ACCIDENT", "en", ["Explosion at refinery injures 9", "Refinery blast: town evacuated"]),
        ("NORMAL_BOMBING", "en", ["Explosion downtown, 3 hurt", "Police say the explosion was a bomb"]),
        ("ACCIDENTS", "en", ["Explosion in a flat, 3 hurt", "Huge explosion next door, ambulances here"]),
    ],
)
def test_subtypes(subtype, lang, texts):
    assert may_be_disaster(texts[0], [])
    assert framed(texts, lang).type == subtype


@pytest.mark.parametrize(
    "texts",
    [
        ["A flood of complaints hit the office", "Minister under fire after a flood of calls"],
        ["The Senate must vote on the wildfire relief bill", "My bill helps wildfire victims rebuild"],
        ["Ten years ago an earthquake killed 300", "On the anniversary of the earthquake we honour the dead"],
        ["What a game, the Hurricanes are on fire", "Hurricanes win the playoff in a shootout"],
        ["Landslide victory for the mayor", "She won by a landslide"],
        ["Praying for our friend, who died today", "Condolences to the family"],
        ["Earthquake!", "Lunch was good", "Off to bed", "New phone day"],
    ],
    ids=["figures of speech", "a bill", "an anniversary", "sport", "an election", "a death", "one voice"],
)
def test_what_is_no_disaster(texts):
    assert framed(texts) is None


def test_the_gate_looks_at_the_evidence_only_after_a_word_of_harm():
    evidence = ["Water is rising, the flood reached our roof"]
    assert may_be_disaster("Please send rescue", evidence)
    assert not may_be_disaster("The House meets today", evidence)
