from datetime import timedelta

import polars as pl

from newsburst.store.marks import marks_of
from tests.store.made import START


def marks(*posts):
    return marks_of(pl.DataFrame(posts, ["time", "text"], orient="row")).tolist()


def test_a_mark_never_changes_because_databases_hold_it():
    assert marks((START, "Council approves the tram")) == [458823625295148727]


def test_a_mark_survives_saving_again_but_not_another_time_or_text():
    one, saved_again, later, other = marks(
        (START + timedelta(milliseconds=250), "a new\r\ntram "),
        (START, "a new tram"),
        (START + timedelta(seconds=1), "a new tram"),
        (START, "a new bus"),
    )
    assert one == saved_again and one < later and one != other
