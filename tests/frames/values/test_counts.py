import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.frames.values.counts import Count, count_at, is_vague, vague_limit
from newsburst.text.passage import Passage

PARTS = "0|3|500|1.5|a|and|half|two|twenty|hundred|mil|y|k|pm|万|十|多|و|명|सवा| |-|,|…"
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def counts(text, lang=None):
    passage = Passage.of(text)
    found = dict.fromkeys(count_at(passage, word, lang) for word in range(len(passage)))
    return [count.value for count in found if count]


ONE_NUMBER = {
    2: "兩, 두 명, दोघांचा, দু'জন, দু’জনের, இருவர், двоих, second, שניים",
    3: "3명이, 세명, ושלושה, لثلاثة, 사망자3명, ৩জন, ٣, ３, 3일",
    5: "pięcioro, п'ятеро, п’ятьох, пʼять, 5km",
    6: "шестеро, half a dozen, media docena, आधा दर्जन",
    12: "on iki, dua belas, a dozen, שנים עשר, اثني عشر, 12th",
    13: "ثلاثة عشر, ثلاث عشرة",
    16: "16شهيدا",
    20: "une vingtaine, 20여명, een twintigtal",
    21: "vingt et un, veintiún",
    23: "dreiundzwanzig, ventitré, 二十三, drieëntwintig, ثلاثة وعشرين",
    25: "twenty-five, இருபத்தைந்து, இருபத்தி ஐந்து, двадцати пяти",
    27: "و27",
    206: "two hundred and six",
    350: "साढ़े तीन सौ, साडेतीनशे, সাড়ে তিনশো, ثلاثمائة وخمسين",
    1250: "सवा हजार",
    1400: "1 400, 1\u202f400, 1.400, 1'400, ١٬٤٠٠, mil 400, 1천400명",
    2500: "2 mil 500, 2 bin 500, ढाई हजार, 2.5k, 2,5 mil",
    5000: "5k",
    12_000: "1万2000, 1.2万, 1만 2000명, 12 тыс, 12 000",
    41_500: "41 ألفا و500",
    100_000: "1,00,000, 1 லட்சத்தை, ১ লাখে",
    250_000: "2.5 lakh, 2 लाख 50 हजार, 二十五万",
    300_000: "三十多万, 30余万",
    1_500_000: "1.5m, un millón y medio, one and a half million, полтора миллиона, 1 500 000",
}


@pytest.mark.parametrize(
    ("text", "value"),
    [(text, value) for value, texts in ONE_NUMBER.items() for text in texts.split(", ")],
)
def test_one_number(text, value):
    assert counts(text)[-1:] == counts(text, "fr")[-1:] == [value]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10-13", [10, 13]),
        ("two three", [2, 3]),
        ("killed twenty and five were hurt", [20, 5]),
        ("a dozen and three others", [12, 3]),
        ("two hundred on board", [200, 10]),
        ("entre 2 mil y 3 mil", [2000, 3000]),
        ("3 mil y un herido", [3000, 1]),
        ("in 2019 400 died", [2019, 400]),
        ("twenty, five", [20, 5]),
        ("疏散2万 3人死亡", [20_000, 3]),
        ("1천명 3명", [1000, 3]),
        ("3 bina", [3]),
        ("более тысячи", [1000]),
        ("две тысячи", [2000]),
        ("toll 12... rescue continues", [12]),
    ],
)
def test_where_a_number_ends(text, values):
    assert counts(text) == values


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "a man",
            "7.2",
            "7.0",
            "3/4",
            "half",
            "5%",
            "5 بالمئة",
            "10:30",
            "3pm",
            "10 pm",
            "14h30",
            "3時",
            "4.5.2019",
        ),
        *(
            "A320",
            "#Flood2019",
            "rises to 1…",
            "to 1,2... http://t.co/a by",
            pytest.param("9" * 5000, id="long"),
        ),
    ],
)
def test_what_is_no_count(text):
    assert counts(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "dozens",
        "100s",
        "several hundred",
        "数十",
        "数十万",
        "十几",
        "수십명이",
        "десятки тысяч",
        "শত শত",
        "وعشرات",
    ],
)
def test_every_word_of_a_vague_amount_is_vague(text):
    passage = Passage.of(text)
    assert all(is_vague(passage, word) for word in range(len(passage)))
    assert counts(text) == []


@pytest.mark.parametrize("text", ["two dozens", "три тысячи", "3 آلاف", "people", "12"])
def test_what_is_not_vague(text):
    passage = Passage.of(text)
    assert not any(is_vague(passage, word) for word in range(len(passage)))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("dozens dead", 120),
        ("dozens, hundreds missing", 120),
        ("dozens dead and hundreds missing", 120),
        ("several hundred", 1000),
        ("tens of thousands", 100_000),
        ("数十人", 100),
        ("many", float("inf")),
        ("victims", float("inf")),
    ],
)
def test_a_vague_amount_covers_under_ten_of_its_unit(text, limit):
    assert vague_limit(Passage.of(text), 0) == limit


def test_the_hint_breaks_a_tie():
    assert counts("steigt auf 3 am Montag", "de") == [3]
    assert counts("at 3 am", "en") == []


@seeded
@given(st.integers(0, 10**9), st.sampled_from(["", ",", ".", " ", "\xa0"]), st.sampled_from("0०০٠"))
def test_figures_are_read_however_they_are_grouped(number, sign, zero):
    digits = {ord("0") + digit: ord(zero) + digit for digit in range(10)}
    passage = Passage.of(f"toll: {number:,} dead".replace(",", sign).translate(digits))
    for word in range(1, len(passage) - 1):
        assert count_at(passage, word) == Count(number, 1, len(passage) - 1)


@seeded
@given(st.lists(st.sampled_from(PARTS.split("|"))))
def test_a_count_holds_its_word(parts):
    for passage in (Passage.of("".join(parts)), Passage.of(" ".join(parts))):
        for word in range(-1, len(passage) + 1):
            count = count_at(passage, word, "xx")
            assert count is None or (
                count.value >= 0 and 0 <= count.first <= word < count.stop <= len(passage)
            )
