import re
from datetime import datetime, timedelta
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len

from newsburst.model.event import Why
from newsburst.model.frame import Casualties, Frame, Place, Report, Time
from newsburst.report.summary import frame_line
from newsburst.report.terminal import Screen, write_table
from newsburst.report.widths import wrap
from tests.store.made import event

texts = st.lists(st.sampled_from([*"ab  é地震😀\x1b\n\u202e", "बाढ़", "word"]), max_size=150).map("".join)


def table(*windows, screen=None):
    write_table(out := BytesIO(), windows, screen)
    return out.getvalue().decode()


def quake(*tolls, **casualties):
    reports = [Report("dead", toll, "", source) for toll in tolls for source in "ab"]
    place, time = Place("bohol", "Bohol", "PH"), Time("today", "2024-10-15")
    frame = Frame(
        "NATURAL_DISASTER", "EARTHQUAKE", place, time, Casualties(tolls[-1], reports=reports, **casualties)
    )
    return event("a", frame=frame)


@pytest.mark.parametrize(
    ("told", "line"),
    [
        (quake(20, 93), "Earthquake · Bohol, PH · 15 Oct · 93 dead, up from 20"),
        (quake(1200, 7), "Earthquake · Bohol, PH · 15 Oct · 7 dead, down from 1,200"),
        (
            quake(3, missing=9, unconfirmed=["missing"]),
            "Earthquake · Bohol, PH · 15 Oct · 3 dead · 9 missing (unconfirmed)",
        ),
        (event("a", frame=Frame("MANMADE_DISASTER", "SHOOT_OUT")), "Shooting · first reported 1 Mar"),
        (
            event("a", frame=Frame("MANMADE_DISASTER", "FIRE", Place("the docks"), Time("", "1999-01-02"))),
            "Fire · the docks · 2 Jan 1999",
        ),
        (event("a"), ""),
    ],
)
def test_a_frame_reads_as_one_line(told, line):
    assert frame_line(told) == line


def test_a_pipe_gets_whole_lines_without_colour():
    headline = "Ferry " + "very " * 60 + "late"
    printed = table(
        [event("a", headline), replace(quake(20, 93), rank=2)], [], [event("b", day=2, story_id="story-a")]
    )
    assert headline in printed and "93 dead, up from 20" in printed and "\x1b" not in printed
    assert re.findall(r"^\w{3} \d .*", printed, re.MULTILINE) == ["Fri 1 Mar 2024", "Sun 3 Mar 2024"]
    assert printed.count("Sources") == printed.count("(continues from 1 Mar)") == 1


def test_no_events_print_nothing():
    assert table([], []) == ""


def test_a_rejected_candidate_says_why():
    assert "(rejected: one account)" in table([event("a", kept=False, why=Why(3, 1, {}, "one account"))])


def test_a_short_window_shows_its_hours_and_zone():
    start = datetime(2024, 3, 1, 18, tzinfo=ZoneInfo("Asia/Kolkata"))
    printed = table([event("a", window_start=start, window_end=start + timedelta(hours=6))])
    assert "Fri 1 Mar 2024, 18:00 – 00:00 IST" in printed


def test_each_window_is_printed_before_the_next_is_asked_for():
    out = BytesIO()

    def windows():
        yield [event("a", "First of two")]
        assert b"First of two" in out.getvalue()
        yield [event("b", "Second of two", day=1)]

    write_table(out, windows())
    assert b"Second of two" in out.getvalue()


@given(text=texts, columns=st.integers(24, 160))
def test_any_text_fits_the_screen_and_brings_no_control_code(text, columns):
    told = event("a", text, frame=Frame("MANMADE_DISASTER", "FIRE", Place(text)), segments=[text])
    printed = re.sub(r"\x1b\[[\d;]+m", "", table([told], screen=Screen(columns, colour=True)))
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", printed)
    assert max(map(cell_len, printed.split("\n"))) <= columns


@given(text=texts, room=st.integers(4, 40))
def test_wrapping_loses_nothing_unless_it_says_so(text, room):
    text = " ".join(text.replace("\x1b", "").split())
    assert "".join(wrap(text, room, 1000)).replace(" ", "") == text.replace(" ", "")
    assert wrap(text, room, 1) == [text] or cell_len(text) == 0 or wrap(text, room, 1)[0].endswith("…")
