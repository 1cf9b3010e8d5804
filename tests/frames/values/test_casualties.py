import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.frames.values.casualties import figures_in, mentions_casualties
from newsburst.frames.values.phrases import LANGUAGES
from newsburst.frames.values.words import Words


def read(text, lang="en"):
    figures = figures_in(Words(text), lang, [2024])
    return " ".join(f"{f.kind[0]}{f.number}" for f in figures if not f.aside)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("At least 93 people were killed and 167 injured", "d93 i167"),
        ("Ferry sinks: 12 dead, 30 missing", "d12 m30"),
        ("20 killed 30 injured", "d20 i30"),
        ("Two bombs killed 20 and wounded more than 1,400", "d20 i1400"),
        ("Death toll rises from 20 to 93", "d93"),
        ("The toll from the 7.2 quake has reached 2,011", "d2011"),
        ("Death toll revised down to 14", "d14"),
        ("14 passengers, including two children, were injured", "i14"),
        ("Six soldiers and two civilians were killed", "d8"),
        ("Divers rescued 20 people and three died", "d3"),
        ("Twenty-five miners missing", "m25"),
        ("Two dozen hurt, dozens missing", "i24 m24"),
        ("Over 1.5 lakh people died", "d150000"),
        ("Girl dies in house fire", "d1"),
        ("Quake kills 2000 people", "d2000"),
        ("Al menos once muertos y 1.200 heridos", "d11 i1200"),
        ("Sube a 48 el número de muertos", "d48"),
        ("Incêndio mata 232 pessoas; número de feridos sobe para 117", "d232 i117"),
        ("Almeno diciotto morti e due dispersi", "d18 m2"),
        ("Douze morts et onze blessés", "d12 i11"),
        ("Погибли двое, ещё 15 человек пострадали", "d2 i15"),
        ("हादसे में कम से कम १२ लोगों की मौत, डेढ़ सौ घायल", "d12 i150"),
        ("दो बच्चों समेत सात लोगों की मौके पर ही मौत", "d7"),
        ("मृतकों की संख्या बढ़कर साढ़े तीन हजार हुई", "d3500"),
        ("एक करोड़ दो लाख लोग लापता", "m10200000"),
        ("দুর্ঘটনায় নিহত ২০, আহত দেড়শো", "d20 i150"),
        ("ছ’জনের মৃত্যু হয়েছে", "d6"),
        ("अपघातात पाचजण ठार, दोनशे जखमी", "d5 i200"),
        ("விபத்தில் இருவர் பலி; 10-க்கும் மேற்பட்டோர் காயம்", "d2 i10"),
        ("பலி எண்ணிக்கை 61 ஆக உயர்வு", "d61"),
    ],
)
def test_figures(text, expected):
    assert read(text) == expected
    assert mentions_casualties(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A 34-year-old man was killed", "d1"),
        ("Man, 45, killed in crash", ""),
        ("Boy 8 killed by falling tree", ""),
        ("Actor dies at 85", ""),
        ("Gunman killed 17-year-old", ""),
        ("Magnitude 7 quake, many dead", ""),
        ("A 6.8 quake killed several", ""),
        ("The 2013 floods killed many", ""),
        ("In 2004 the tsunami killed 230,000", ""),
        ("Road crashes kill 3,000 people every year", ""),
        ("The blast injured more than 5... https://example.org", ""),
        ("900 crore dead", ""),
        ("Flight 370 missing", ""),
        ("No one killed, 40 houses destroyed", ""),
        ("200 cattle killed", ""),
        ("Deja un número considerable de muertos", ""),
        ("रमेश (30) की मौत", ""),
        ("60 साल के बुजुर्ग की मौत", "d1"),
        ("7 तीव्रता के भूकंप में कई लोगों की मौत", ""),
    ],
)
def test_an_age_a_magnitude_or_a_year_is_no_toll(text, expected):
    assert read(text) == expected


def test_a_number_word_counts_only_in_the_language_of_its_casualty_word():
    assert read("He was once killed off in a soap") == ""
    assert read("Famílias dos mortos", "pt") == ""


def test_a_part_of_the_victims_is_not_the_whole():
    wholes = [f.whole for f in figures_in(Words("2 policemen killed. 3 more dead. 12 people dead."), "en")]
    assert wholes == [False, False, True]


@given(st.integers(1, 10**7), st.sampled_from(["0123456789", "०१२३४५६७८९", "০১২৩৪৫৬৭৮৯", "௦௧௨௩௪௫௬௭௮௯"]))
def test_digits_of_any_script(number, digits):
    written = f"{number:,}".translate(str.maketrans("0123456789", digits))
    assert read(f"{written} people killed") == f"d{number}"


PIECES = ["killed", "toll", "to", "7", "2.5", "1999", "9" * 30, "lakh", "dozens", "including", "and", "man"]
PIECES += [",", ".", "-", "(", "#", "\u200d", "साढ़े", "सौ", "मौत", "নিহত", "²", "½", "0", "पौने", "more"]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14), st.sampled_from(sorted(LANGUAGES))
)
def test_any_text_gives_positive_counts_that_quote_it(pieces, lang):
    words = Words(" ".join(pieces))
    for figure in figures_in(words, lang):
        start, end = words.extent(figure.first, figure.stop)
        assert figure.number > 0
        assert words.text[start:end] == words.quote(figure.first, figure.stop) != ""
