from datetime import datetime

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

import newsburst
from newsburst.text.passage import Passage
from newsburst.text.sentences import stretches_of

WRITTEN = datetime.fromisoformat("2024-01-04T12:00+05:30")
FILLER = "The council met to discuss the library budget and agreed on longer opening hours for its branches. "


def frames(text, written=WRITTEN):
    return newsburst.extract(text, time=written)


def test_a_whole_frame():
    text = (
        "Floods caused by heavy rain swept Bohol on Tuesday night. At least 93 people were killed and "
        "12 are missing. Floods there killed 400 in 1998."
    )
    [frame] = frames(text)
    assert (frame.type, frame.status, frame.place.name, frame.place.country) == (
        "FLOODS",
        "reported",
        "Bohol",
        "PH",
    )
    assert (frame.time.iso, frame.reason) == ("2024-01-02", "heavy rain")
    assert (frame.casualties.dead, frame.casualties.injured, frame.casualties.missing) == (93, None, 12)
    assert [report.text for report in frame.casualties.reports] == ["93 people were killed", "12 are missing"]
    assert frame.casualties.reports[0].quote == "At least 93 people were killed and 12 are missing"
    assert all(text[span.start : span.end] == span.text for span in frame.spans)


def test_what_cannot_be_resolved_keeps_its_words():
    [frame] = frames("A flood killed two people in Zorvakhel on Monday.", written=None)
    assert (frame.place.text, frame.place.name, frame.place.lat) == ("Zorvakhel", None, None)
    assert (frame.time.text, frame.time.iso) == ("Monday", None)


def test_an_article_may_bear_its_own_date():
    [frame] = frames("Updated: May 8, 2019 10:15. A flood struck Assam yesterday.", written=None)
    assert frame.time.iso == "2019-05-07"


def test_the_exact_figure_beats_the_headline_s_rounding():
    assert frames("Over 280 dead in flood. The toll rose to 281.")[0].casualties.dead == 281


def test_digits_in_a_link_are_no_toll():
    assert frames("https://example.org/news/article28.ece Man dies in flood")[0].casualties.dead == 1


def test_an_article_is_read_to_its_end_and_may_report_two_disasters():
    quake = "A strong earthquake struck Izmir on Monday, and 12 people were killed. "
    text = quake + 12 * FILLER + "A bus crash in Peru killed 23 people on Tuesday, police said."
    found = frames(text)
    assert [(f.type, f.place.country, f.casualties.dead) for f in found] == [
        ("EARTHQUAKE", "TR", 12),
        ("VEHICULAR_COLLISION", "PE", 23),
    ]
    assert all(text[span.start : span.end] == span.text for frame in found for span in frame.spans)


def test_a_link_tells_which_namesake_is_meant():
    links = ["https://daily.example.pk/a", "https://daily.example.in/a"]
    rows = pl.DataFrame({"text": 2 * ["Three killed in a house fire in Hyderabad"], "url": links})
    assert [frame.place.country for [frame] in newsburst.extract(rows)] == ["PK", "IN"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["Flood", "ends.", "地震。", "\n\n", "é", "St.", " ", "12"]), max_size=60))
def test_stretches_are_short_and_make_up_the_text(words):
    text = " ".join(words)
    stretches = list(stretches_of(text, 8))
    assert "".join(stretch for _, stretch in stretches) == text
    assert all(
        text.startswith(stretch, start) and len(Passage.of(stretch)) <= 8 for start, stretch in stretches
    )
