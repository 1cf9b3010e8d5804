from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from newsburst.frames.posts import history
from newsburst.frames.posts.claim import Claim
from newsburst.frames.posts.dossier import Dossier
from newsburst.frames.posts.erasing import without_posts
from newsburst.frames.posts.outlet_countries import OutletCountries
from newsburst.model.frame import is_current

START = datetime(2013, 10, 15, 1, tzinfo=UTC)
QUAKE = [
    "Strong earthquake shakes Bohol this morning",
    "Quake in Bohol this morning leaves 20 dead, churches down",
    "Philippines: 20 killed, 40 injured in magnitude 7.2 earthquake",
    "Felt the earthquake all the way in Cebu!",
]


def read(texts, lang="en", dossier=None, day=0, sources=None, outlets=None):
    dossier = dossier or Dossier(lang=lang)
    sources = sources or [1000 * day + row for row in range(len(texts))]
    claims = [
        Claim(f"{day}.{row}", START + timedelta(days=day, minutes=row), f"author{row}", text, source)
        for row, (text, source) in enumerate(zip(texts, sources, strict=True))
    ]
    dossier.read(dossier.seats_for(claims), lambda: claims, outlets or OutletCountries())
    return dossier


def framed(texts, lang="en", earlier=None, day=0):
    return read(texts, lang, earlier and read(earlier), day).frame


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
    frame = framed(later, earlier=QUAKE, day=1)
    assert (frame.place.name, frame.time.iso) == ("Bohol", "2013-10-15")
    assert [report.count for report in history(frame.casualties.reports, "dead")] == [20, 93]


def test_a_late_side_development_changes_neither_type_place_day_nor_toll():
    riots = [f"Riots in Manila today, rioters hurt {n} officers at ministry gate {n}" for n in range(2, 40)]
    frame = framed(riots, earlier=QUAKE, day=1)
    assert (frame.type, frame.place.name, frame.time.iso, frame.casualties.dead) == (
        "EARTHQUAKE",
        "Bohol",
        "2013-10-15",
        20,
    )


def test_later_reports_can_narrow_the_place_and_the_type():
    vague = ["Accident in Spain kills 20", "20 dead in an accident in Spain"]
    frame = framed(4 * ["Train crash in Zaragoza: driver held"], earlier=vague, day=1)
    assert (framed(vague).type, frame.type, frame.place.name) == ("ACCIDENTS", "TRAIN_COLLISION", "Zaragoza")


def test_a_storm_can_strike_elsewhere_than_it_was_forecast_to():
    warnings = ["Hurricane threatens Florida, residents evacuate", "Florida evacuates as the hurricane nears"]
    frame = framed(6 * ["Hurricane kills 9 in Jamaica"], earlier=warnings, day=1)
    assert (framed(warnings).place.country, frame.place.country, frame.casualties.dead) == ("US", "JM", 9)


def test_votes_do_not_depend_on_how_sources_come():
    whole, stepwise = Dossier(), Dossier()
    seated = whole.seats_for(range(5000))
    assert seated[:32] == list(range(32)) and len(seated) < 200
    assert [
        one for start in range(0, 5000, 50) for one in stepwise.seats_for(range(start, start + 50))
    ] == seated


def test_a_merged_story_brings_its_figures():
    dossier = read(QUAKE)
    dossier.absorb(
        read(["Terremoto en Bohol: 93 muertos", "Ya son 93 los muertos por el terremoto"], "es", day=1),
        OutletCountries(),
    )
    assert [report.count for report in history(dossier.frame.casualties.reports, "dead")] == [20, 93]


def test_a_story_keeps_its_subtype_when_the_wording_turns_general():
    later = ["Mourning the victims of the attack", "The attack left many dead"]
    assert framed(later).type != "SHOOT_OUT"
    assert framed(later, earlier=["Gunmen open fire", "Shots fired, gunman seen"], day=1).type == "SHOOT_OUT"


def test_copies_back_a_figure_once_but_a_rewrite_with_a_new_figure_counts():
    texts = [
        "Quake toll rises to 12",
        "RT Quake toll rises to 12",
        "Earthquake: 18 dead",
        "Quake toll rises to 18",
    ]
    casualties = read(texts, sources=[0, 0, 2, 0]).frame.casualties
    assert [report.count for report in casualties.reports] == [12, 18, 18]
    assert (casualties.dead, casualties.unconfirmed) == (18, [])


def test_a_copy_on_a_later_day_adds_no_report():
    again = read(QUAKE, dossier=read(QUAKE), day=1, sources=[0, 1, 2, 3])
    assert again.frame.casualties == framed(QUAKE).casualties


def test_a_long_story_stays_small_and_keeps_its_history():
    dossier = Dossier()
    for day in range(6):
        frame = read([f"Quake: {10 * (day + 1)} dead"] * 150, dossier=dossier, day=day).frame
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


def test_a_cause_needs_two_sources():
    texts = ["Fire caused by fireworks kills 3 in a club", "Huge blaze, many hurt"]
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
    assert not is_current(framed(texts))


def test_one_stray_figure_sets_no_toll_in_a_crowd():
    crowd = [f"Huge earthquake in Bohol, walls cracked on street {n}" for n in range(60)]
    stray = "Earthquake in Bohol kills 900 people"
    assert framed([*crowd[:3], stray]).casualties.dead == 900
    assert framed([*crowd, stray]).casualties.dead is None
    assert framed(crowd, earlier=[*crowd[:3], stray], day=1).casualties.dead is None


def test_a_vague_amount_stays_words_until_there_is_a_figure():
    vague = ["Dozens killed in Bohol earthquake", "Quake in Bohol leaves dozens dead"]
    tolls = framed(vague).casualties
    assert (tolls.dead, tolls.vague["dead"].lower(), tolls.reports) == (None, "dozens", [])
    assert without_posts(framed(vague), {"0.0", "0.1"}).casualties.vague == {}
    later = framed(QUAKE, earlier=vague, day=1).casualties
    assert (later.dead, later.vague) == (20, {})


def test_a_warning_has_no_toll_until_the_storm_strikes():
    warnings = [
        "Hurricane expected to hit Jamaica on Friday, forecasters warn",
        "Hurricane warning issued for Jamaica as the storm approaches",
        "Jamaica braces for hurricane. Last year's storm killed 2,975 people",
    ]
    frame = framed(warnings)
    assert (frame.status, frame.casualties.dead) == ("expected", None)
    frame = framed(
        ["Hurricane kills 9 in Jamaica", "9 dead as hurricane hits Jamaica"], earlier=warnings, day=1
    )
    assert (frame.status, frame.casualties.dead) == ("reported", 9)


def test_a_denial_of_what_was_reported_makes_it_disputed():
    reports = [
        "Huge explosion rocks Karachi",
        "Explosion in Karachi, ambulances at the scene",
        "Blast hits Karachi",
    ]
    denials = ["Police say there was no explosion in Karachi", "Reports of a Karachi blast are false"]
    frame = framed(denials, earlier=reports, day=1)
    assert (framed(reports).disputed, frame.status, frame.disputed) == (False, "reported", True)
    assert [span.text for span in frame.spans if span.label == "DENIAL"] == denials
    assert not without_posts(frame, {"1.0", "1.1"}).disputed
    assert framed(denials).status == "denied"


@pytest.mark.parametrize(("beat", "country"), [("Karachi", "PK"), ("Mumbai", "IN")])
def test_the_outlets_usual_country_settles_a_namesake(beat, country):
    outlets = OutletCountries()
    outlets.learn(
        Claim("", START, f"author{n % 2}", f"{n + 2} hurt in bus crash in {beat}", n) for n in range(6)
    )
    texts = ["Three killed in a house fire in Hyderabad", "Fire in Hyderabad leaves 3 dead"]
    assert read(texts, outlets=outlets).frame.place.country == country


def test_a_deleted_account_takes_its_denial_along_though_it_had_no_vote():
    dossier = read(["Huge explosion rocks Karachi", "Blast hits Karachi, ambulances at the scene"])
    denial = Claim("d", START, "ann", "Reports of a Karachi blast are false", 9)
    dossier.read([], lambda: [denial], OutletCountries())
    assert dossier.frame.disputed
    dossier.forget([], ["ann"])
    assert not dossier.frame.disputed and b"Reports" not in msgspec.json.encode(dossier)
