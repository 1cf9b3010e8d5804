import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.values.places.choice import Vote, choose
from newsburst.frames.values.places.gazetteer import FOLDER
from newsburst.frames.values.places.mentions import mentions_in
from newsburst.frames.values.words import Words


def located(text, lang="en", trust=0):
    choice = choose([Vote(mention, "", 0, trust=trust) for mention in mentions_in(Words(text))], lang, 0, 0)
    return choice and choice.location


@pytest.mark.parametrize(
    ("text", "name", "country", "lat"),
    [
        ("Shots fired in Long Beach, CA", "Long Beach", "US", 34),
        ("Shots fired in Long Beach, NY", "Long Beach", "US", 41),
        ("Blast in Paris", "Paris", "FR", 49),
        ("Blast in Paris, Texas", "Paris", "US", 34),
        ("Plant explodes in West, Texas", "West", "US", 32),
        ("Hyderabad floods", "Hyderabad", "IN", 17),
        ("Floods in Hyderabad as rain lashes Sindh", "Hyderabad", "PK", 25),
        ("Deslizamento em Petrópolis", "Petrópolis", "BR", -22),
        ("Shooting in Boulder today", "Boulder", "US", 40),
        ("Quake hits Bohol", "Bohol", "PH", 10),
        ("Alluvione in Sardegna", "Sardinia", "IT", 40),
        ("Floods across Alberta", "Alberta", "CA", 53),
        ("Crash in Malkangiri district", "Malkangiri", "IN", 18),
        ("Incêndio em Santa Maria, RS", "Santa Maria", "BR", -30),
        ("#PrayForBoston", "Boston", "US", 42),
        ("so sad #nswfires", "New South Wales", "AU", -34),
        ("car bomb in beirut", "Beirut", "LB", 34),
        ("Пожар в Челябинске", "Chelyabinsk", "RU", 55),
        ("उत्तर प्रदेश के गोरखपुर में", "Gorakhpur", "IN", 27),
        ("कश्मीर के किश्तवाड़ जिले में", "Kishtwar", "IN", 33),
        ("শিলিগুড়িতে", "Siliguri", "IN", 27),
        ("বাগদাদের", "Baghdad", "IQ", 33),
        ("पुण्यात", "Pune", "IN", 19),
        ("केरळमधील", "Kerala", "IN", 10),
        ("பாகிஸ்தானில்", "Pakistan", "PK", 31),
        ("சென்னையில்", "Chennai", "IN", 13),
    ],
)
def test_places(text, name, country, lat):
    found = located(text)
    assert (found.name, found.country) == (name, country)
    assert found.lat == pytest.approx(lat, abs=1.5)


@pytest.mark.parametrize(
    "text",
    [
        "Police say the Mobile network is down",
        "Nice work by all. Reading the news now",
        "PRAY FOR US ALL",
        "Hurricane Florence is coming",
        "Justice for George Floyd",
        "Sete morrem em tiroteio",
        "Пожар на Ленинском проспекте",
        "Stuck on Delhi Road",
        "A statement from the White House",
        "वह रात तक घर गया",
        "তিনি বোমা ফেলে পালান",
    ],
)
def test_a_common_word_or_a_name_is_no_town(text):
    assert located(text) is None


def test_rival_towns_give_what_they_share():
    assert located("Floods in Mumbai, Pune and Nagpur").name == "Maharashtra"
    assert located("Felt in India and in Nepal") is None


def test_the_gazetteer_is_small():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 10e6


@given(
    st.lists(
        st.sampled_from(["New", "York", "in", ",", "CA", "-", ".", "#", "গামী", "ில்"]) | st.text(max_size=4)
    )
)
def test_mentions_never_overlap(pieces):
    edges = [edge for m in mentions_in(Words(" ".join(pieces))) for edge in (m.first, m.stop)]
    assert edges == sorted(edges)
