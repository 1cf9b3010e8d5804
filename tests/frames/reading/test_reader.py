"""The shipped reader, on invented texts that it was not trained on."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import newsburst
from newsburst.frames.reading.reader import glance, read
from newsburst.text.tokens import tokenise

NOW = datetime(2024, 3, 13, 12, tzinfo=UTC)
QUAKES = {
    "en": "Earthquake in Peru kills 12 people and injures 40",
    "hi": "पेरू में भूकंप से 12 लोगों की मौत, 40 घायल",
    "bn": "পেরুতে ভূমিকম্পে ১২ জন নিহত, আহত ৪০",
    "mr": "पेरूमध्ये भूकंपात १२ जण ठार, ४० जखमी",
    "ta": "பெருவில் நிலநடுக்கம்: 12 பேர் பலி, 40 பேர் காயம்",
    "es": "Un terremoto en Perú deja doce muertos y 40 heridos",
    "pt": "Terremoto no Peru deixa doze mortos e 40 feridos",
    "fr": "Un séisme au Pérou fait douze morts et 40 blessés",
    "it": "Terremoto in Perù: dodici morti e 40 feriti",
    "de": "Zwölf Tote und 40 Verletzte bei Erdbeben in Peru",
    "nl": "Twaalf doden en 40 gewonden bij aardbeving in Peru",
    "pl": "Trzęsienie ziemi w Peru. Zginęło dwanaście osób, 40 jest rannych",
    "ru": "При землетрясении в Перу погибли 12 человек, 40 пострадали",
    "uk": "Унаслідок землетрусу в Перу загинули 12 людей, 40 поранені",
    "tr": "Peru'da deprem: 12 kişi hayatını kaybetti, 40 kişi yaralandı",
    "ar": "مقتل 12 شخصا وإصابة 40 في زلزال في بيرو",
    "he": "רעידת אדמה בפרו: 12 הרוגים ו-40 פצועים",
    "id": "Gempa di Peru tewaskan 12 orang, 40 luka-luka",
    "ja": "ペルーで地震、12人死亡 40人けが",
    "ko": "페루서 지진으로 12명 사망, 40명 부상",
    "zh": "秘鲁发生地震 造成12人死亡40人受伤",
}


def facts(frames):
    frame = next((frame for frame in frames if frame.status == "reported"), None)
    found = {"frame": frame is not None}
    if frame:
        found |= {"type": frame.type, "dead": frame.casualties.dead, "injured": frame.casualties.injured}
        found |= {"date": frame.time and frame.time.iso, "country": frame.place and frame.place.country}
        found |= {"place": frame.place and frame.place.name, "vague": frame.casualties.vague}
    return found


@pytest.mark.parametrize("lang", QUAKES)
def test_one_report_in_each_language_whatever_it_is_taken_for(lang):
    wanted = {"type": "EARTHQUAKE", "dead": 12, "injured": 40, "country": "PE"}
    for named in (None, "en"):
        assert wanted.items() <= facts(newsburst.extract(QUAKES[lang], named)).items()


def test_nine_in_ten_hard_sentences():
    cases = list(map(json.loads, Path(__file__).with_name("sentences.jsonl").read_text("utf-8").splitlines()))
    found = map(facts, newsburst.extract(pl.DataFrame(cases).select("text", "time")))
    missed = [
        case["text"]
        for case, got in zip(cases, found, strict=True)
        if not all(
            re.search(value, got.get(key) or "") if key == "place" else got.get(key) == value
            for key, value in case["want"].items()
        )
    ]
    assert len(missed) <= len(cases) / 10, missed


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Airbus A320 crashes in the French Alps, all feared dead",
            {"dead": None, "type": "AVIATION_HAZARD"},
        ),
        ("Many killed as rivers rise in Kerala #Flood2019", {"dead": None, "type": "FLOODS"}),
        ("Father of nine killed in motorway crash", {"dead": 1}),
        ("Gunman holding 50 hostages in Sydney cafe, shots heard", {"dead": None}),
        ("Dozens killed in Nepal landslide", {"dead": None, "vague": {"dead": "Dozens"}}),
        ("20 dead, 30 presumed dead after ferry sinks off Java", {"dead": 20}),
        ("Peru bus crash kills 23", {"type": "VEHICULAR_COLLISION"}),
        ("El derrumbe de un edificio en Lima deja cinco muertos", {"type": "ACCIDENTS"}),
        ("Gunmen open fire at a market in Lagos", {"type": "SHOOT_OUT"}),
        ("Floods kill hundreds across Africa", {"country": None}),
        ("Shooting at Congregation Beth Israel in Texas leaves one dead", {"country": "US"}),
        ("Fan killed in stampede at Katy Perry concert", {"country": None}),
        ("Tornado kills 3 in Ohio - USA Today", {"date": None, "dead": 3}),
    ],
)
def test_what_only_looks_like_a_fact(text, wanted):
    found = facts(newsburst.extract(text, time=NOW))
    assert {key: found.get(key, "no frame") for key in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Cyclone expected to hit Odisha on Friday, 2,000 could die", "expected"),
        ("Claims that 50 died in a Cairo blast are false, police say", "denied"),
        ("Airport drill simulates a plane crash with 80 injured", "exercise"),
        ("In 1941 a flood in Huaraz killed 5,000 people", "past"),
    ],
)
def test_only_a_report_has_a_toll(text, status):
    [frame] = newsburst.extract(text, time=NOW)
    assert (frame.status, frame.casualties.dead, frame.casualties.reports) == (status, None, [])


def test_the_skimmer_passes_reports_and_holds_back_chatter():
    chatter = ["Lunch was good", "Happy birthday to my sister", "The Senate votes on the budget today", ""]
    seen = glance(tokenise([*QUAKES.values(), *chatter]))
    assert min(seen.disaster[: len(QUAKES)].min(), seen.figure[: len(QUAKES)].min()) > 0.5
    assert seen.disaster[len(QUAKES) :].max() < 0.2


PIECES = [
    "killed",
    "toll",
    "to",
    "7",
    "2.5",
    "1999",
    "9" * 30,
    "lakh",
    "dozens",
    "including",
    "and",
    "man",
    "quake",
]
PIECES += [
    ",",
    ".",
    "-",
    "(",
    "#",
    "\u200d",
    "साढ़े",
    "मौत",
    "নিহত",
    "²",
    "0",
    "in Lima",
    "on Monday",
    "死",
    "@a",
]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=130))
def test_any_text_is_read_alike_alone_and_among_others_and_is_quoted_truly(pieces):
    text = " ".join(pieces)
    alone, among = read([text])[0], read([QUAKES["zh"], text, ""])[1]
    assert alone.statuses == among.statuses and np.array_equal(alone.of_words, among.of_words)
    for frame in newsburst.extract(text, time=NOW):
        assert all(text[span.start : span.end] == span.text != "" for span in frame.spans)
        assert all(report.count > 0 and report.text in text for report in frame.casualties.reports)
