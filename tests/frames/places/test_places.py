"""Square brackets stand for a sure tagger, and braces for a doubtful one."""

import re
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.frames.places.choice import Vote, choose, place_in
from newsburst.frames.places.gazetteer import FOLDER, is_country
from newsburst.frames.places.mentions import mentions_in
from newsburst.text.passage import Passage


def read(marked):
    chances, chance = [], 0.0
    for letter in marked:
        if letter in "[]{}":
            chance = {"[": 0.9, "{": 0.2}.get(letter, 0.0)
        else:
            chances.append(chance)
    passage = Passage.of(re.sub(r"[][{}]", "", marked))
    scene = [max(chances[slice(*passage.extent(word, word + 1))]) for word in range(len(passage))]
    return passage, mentions_in(passage, scene)


def located(marked, *homes):
    choice = place_in(*read(marked), homes)
    return choice and choice.location


def cases(table):
    rows = [line.strip().split(" | ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("text", "country", "name", "lat"), rows, ids=[row[0] for row in rows])


@cases("""
    Shots fired in [Long Beach], CA | US | Long Beach | 34
    Shots fired in [Long Beach], [NY] | US | Long Beach | 41
    Blast in [Paris] | FR | Paris | 49
    Blast in [Paris], Texas | US | Paris | 34
    Plant explodes in [West], [Texas] | US | West | 32
    Fire in [Lima], OH | US | Lima | 41
    Fire in [Lima] OH | US | Lima | 41
    Fire in [Athens], Ga. on Monday | US | Athens | 34
    Floods in [London], Ont. killed 2 | CA | London | 43
    A wildfire near [Perth], WA | AU | Perth | -32
    A bus crash in [Birmingham], AL killed 5 | US | Birmingham | 34
    A fire in [Delhi], NY on Monday | US | Delhi | 42
    A shooting in [Moscow], [Idaho] | US | Moscow | 47
    [TROY], N.C. (AP) -- A house fire killed three | US | Troy | 35
    BUS CRASH IN [ST. LOUIS], MO. KILLS 4 | US | St. Louis | 39
    STRONG EARTHQUAKE HITS [LIMA], KILLING 9 | PE | Lima | -12
    Incêndio em [Santa Maria] (RS) | BR | Santa Maria | -30
    Strike on [Beit Lahia], Israel says | PS | Bayt Lāhyā | 32
    [Hyderabad] floods | IN | Hyderabad | 17
    Floods in [Hyderabad] as rain lashes [Sindh] | PK | Hyderabad | 25
    Floods in [Pakistan]'s [Punjab] | PK | Punjab | 31
    A landslide in western [Georgia], officials in Tbilisi said | GE | Georgia | 42
    A tornado in [Georgia], officials in Atlanta said | US | Georgia | 33
    A fire in [Washington] state near [Spokane] | US | Spokane | 48
    Floods killed 6 in [Albany] | US | Albany | 43
    Deslizamento em [Petrópolis] | BR | Petrópolis | -22
    A bus crash near [Mecca] | SA | Mecca | 21
    A tornado in [Indiana] | US | Indiana | 40
    Shooting in [Boulder] today | US | Boulder | 40
    Quake hits [Bohol] | PH | Bohol | 10
    Crash in [Malkangiri district] | IN | Malakanagiri | 18
    six dead in [manila] market | PH | Manila | 15
    [Turkish] earthquake kills 40 | TR | Türkiye | 39
    #PrayFor[Boston] | US | Boston | 42
    #[bostonmarathon] | US | Boston | 42
    so sad #[nswfires] | AU | New South Wales | -34
    Homes lost in #[NSWbushfires] | AU | New South Wales | -34
    Homes lost in #[QLDfloods] | AU | Queensland | -27
    Homes lost in #[NS]Fire | CA | Nova Scotia | 45
    A wildfire in New [Mexico] | US | New Mexico | 35
    A landslide in Papua New [Guinea] | PG | Papua New Guinea | -6
    A fire [in Nairobi] | KE | Nairobi | -1
    Strikes on southern [Lebanon] | LB | Southern Lebanon | 33
    A fire in {Nairobi} | KE | Nairobi | -1
    A fire in [Qwxzzyk], [Peru] | PE | Peru | -11
    A fire in [Qwxzzyk], Ohio | US | Ohio | 40
    A fire in [Springfield], [Nepal] | NP | Nepal | 28
    Floods in [Mumbai], [Pune] and [Nagpur] | IN | Maharashtra | 19
    Floods in [Lyon] and [Marseille] | FR | Lyon | 46
    Felt in [India] and in [Nepal] | IN | India | 22
    Alluvione in [Sardegna] | IT | Sardinia | 40
    Inondations en [Seine-Maritime] | FR | Seine-Maritime | 50
    Tiroteo en [EE.UU.] | US | United States | 39
    Tiroteio no [RJ] | BR | Rio de Janeiro | -22
    Erdbeben in [Norditalien] | IT | Italy | 44
    Aanval op de [Gazastrook] | PS | Gaza Strip | 31
    Pożar w [Nowym Sączu] | PL | Nowy Sącz | 50
    Wypadek w [Niemczech] | DE | Germany | 51
    [İstanbul'da] yangın | TR | Istanbul | 41
    Banjir di [Jawa Barat] | ID | West Java | -7
    Пожар в [Нижнем Новгороде] | RU | Nizhniy Novgorod | 56
    Взрыв в [Курской области] | RU | Kursk | 52
    Вибух у [Харкові] | UA | Kharkiv | 50
    غارة على [خان يونس] | PS | Khān Yūnis | 31
    انفجار [ببيروت] | LB | Beirut | 34
    שריפה [בחיפה] | IL | Haifa | 33
    [北海道旭川市]で火災 | JP | Asahikawa | 44
    [フロリダ]州で洪水 | US | Florida | 28
    [花蓮]地震 | TW | Hualien City | 24
    [广东]暴雨 | CN | Guangdong | 23
    [美]槍擊案 | US | United States | 39
    [부산에서] 화재 | KR | Busan | 35
    [인천공항에서] 화재 | KR | Incheon | 37
    Felt in [Costa Rica] and [Mexico] | CR | Costa Rica | 10
    [उत्तर प्रदेश] के [गोरखपुर] में | IN | Gorakhpur | 27
    [कश्मीर] के [किश्तवाड़] जिले में | IN | Kishtwar | 33
    [कुवैत] में आग से केरल के 24 लोगों की मौत | KW | Kuwait | 29
    [শিলিগুড়িতে] | IN | Siliguri | 27
    [ঢাকায়] আগুন | BD | Dhaka | 24
    [বাগদাদের] | IQ | Baghdad | 33
    [पुण्यात] भीषण आग | IN | Pune | 19
    [केरळमधील] | IN | Kerala | 10
    [பாகிஸ்தானில்] | PK | Pakistan | 31
    [சென்னையில்] | IN | Chennai | 13
""")
def test_places(text, country, name, lat):
    found = located(text)
    assert (found.country, found.name) == (country, name)
    assert found.lat == pytest.approx(float(lat), abs=1.5)


@pytest.mark.parametrize(
    "text",
    [
        "A fire in Nairobi",
        "Floods in [Africa]",
        "A ship sank in the [Red Sea]",
        "A storm over the [Gulf of Mexico]",
        "Rain in the [north]",
        "Police say the {Mobile} network is down",
        "Justice for George {Floyd}",
        "pray for [us] all",
        "A fire in [Qwxzzyk]",
        "",
    ],
)
def test_no_place(text):
    assert located(text) is None


def test_home_settles_a_namesake():
    assert [located("Fire in [Córdoba]", home).country for home in ("ES", "AR")] == ["ES", "AR"]


def test_a_bystander_gets_no_vote():
    _, mentions = read("A landslide in [Georgia], officials in Tbilisi said")
    assert [(mention.name, mention.weight) for mention in mentions] == [("georgia", 0.9)]


def test_texts_settle_each_other_and_vote():
    texts = ["[Hyderabad] floods", "Rain in [Hyderabad]", "Floods in [Sindh]", "[Pakistan] floods"]
    votes = [Vote(mention, "", voter) for voter, text in enumerate(texts) for mention in read(text)[1]]
    assert choose(votes, (), 1.5, 0.3).location[:2] == ("Hyderabad", "PK")
    assert is_country(choose(votes, (), 3, 0.3).place(None))
    assert choose(votes, (), 4, 0.3) is None


def test_the_gazetteer_is_small():
    assert sum(len(zlib.compress(path.read_bytes(), 1)) for path in FOLDER.iterdir()) < 15e6


_PIECES = ["New", "York", "in", ",", "CA", "-", ".", "#", "গামী", "ில்", "北", "海", "道", "ー", "ь", "ב", "서"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=4)), st.randoms())
def test_mentions_are_in_order_and_never_overlap(pieces, random):
    passage = Passage.of(" ".join(pieces))
    mentions = mentions_in(passage, [random.choice((0, 0.2, 0.9)) for _ in range(len(passage))])
    edges = [0, *(edge for mention in mentions for edge in (mention.first, mention.stop)), len(passage)]
    assert edges == sorted(edges)
    assert all(mention.readings and mention.weight > 0 for mention in mentions)
    place_in(passage, mentions, ())
