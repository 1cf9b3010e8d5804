import re
from datetime import datetime

from newsburst.frames.values import resolve
from newsburst.model.frame import Frame, Span

WRITTEN = datetime.fromisoformat("2024-01-04T12:00+05:30")
LABELS = {"E": "NATURAL_DISASTER", "P": "PLACE", "T": "TIME", "C": "CASUALTIES", "R": "REASON"}


def resolved(marked, lang="en", written=WRITTEN):
    """`marked` writes a span as [P Bohol]."""
    text, spans = "", []
    for plain, letter, words in re.findall(r"([^[]*)(?:\[(\w) ([^]]*)\])?", marked):
        text += plain
        if letter:
            spans.append(Span(len(text), len(text) + len(words), LABELS[letter], words))
        text += words
    return resolve(Frame("NATURAL_DISASTER", "FLOODS", spans=spans), text, lang, written)


def test_a_whole_frame():
    frame = resolved(
        "[E Floods] caused by [R a burst dam] swept [P Bohol] on [T Tuesday night]. At least 93 people "
        "[C were killed] and 12 are missing. Floods there [C killed 400] in 1998."
    )
    assert (frame.place.text, frame.place.name, frame.place.country) == ("Bohol", "Bohol", "PH")
    assert (frame.time.text, frame.time.iso) == ("Tuesday night", "2024-01-02")
    assert (frame.casualties.dead, frame.casualties.injured, frame.casualties.missing) == (93, None, 12)
    assert [report.text for report in frame.casualties.reports] == ["93 people were killed", "12 are missing"]
    assert frame.reason == "a burst dam"


def test_what_cannot_be_resolved_keeps_its_words():
    frame = resolved("A [E flood] hit [P the old market] on [T Monday].", written=None)
    assert (frame.place.text, frame.place.name, frame.place.lat) == ("the old market", None, None)
    assert (frame.time.text, frame.time.iso) == ("Monday", None)


def test_a_dateline_yields_to_the_place_of_the_event():
    frame = resolved("[P नई दिल्ली]। [P इंडोनेशिया] में [T आज सुबह] [E बाढ़] से [C सात लोगों की मौत] हो गई।", "hi")
    assert (frame.place.country, frame.time.iso, frame.casualties.dead) == ("ID", "2024-01-04", 7)


def test_an_article_may_bear_its_own_date():
    frame = resolved("Updated: [T May 8, 2019] 10:15. A [E flood] struck [T yesterday].", written=None)
    assert frame.time.iso == "2019-05-07"


def test_the_day_of_a_statement_is_not_the_day_of_the_event():
    frame = resolved("A [E flood] killed two, police said [T on Wednesday]. It struck [T on Monday].")
    assert frame.time.iso == "2024-01-01"


def test_the_exact_figure_beats_the_headline_s_rounding():
    assert resolved("[C Over 280 dead] in [E flood]. [C The toll rose to 281].").casualties.dead == 281


def test_digits_in_a_link_are_no_toll():
    frame = resolved("https://example.org/news/article28.ece [C Man dies] in [E flood]")
    assert frame.casualties.dead == 1
