"""Late rows and wrong years neither repeat alerts nor silence the stream."""

import json
from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from newsburst.live.wrong_years import last_right_time
from tests.live.made import HOUR, START, chatter, json_lines, story, stream

CASES = Path(__file__).parent / "cases"
YEAR = timedelta(days=365)


def n_new(result):
    assert result.code == 0
    return sum(json.loads(line)["kind"] == "new" for line in result.out.splitlines())


def test_a_late_row_in_a_growing_file_is_read_and_repeats_nothing(newsburst, db, tmp_path):
    rows = (CASES / "three-quakes-plus-late-row.csv").read_text().splitlines()

    def replay(rows):
        (tmp_path / "posts.csv").write_text("\n".join(rows))
        return newsburst("watch", tmp_path / "posts.csv", "--db", db)

    assert n_new(replay(rows[:-1])) == 3
    late = replay(rows)
    assert not late.out and "1 row came late" in late.err and "Read 1 post" in late.err
    assert "came late" not in replay(rows).err


def test_a_slightly_larger_file_of_the_same_hours_starts_afresh(newsburst, db, tmp_path):
    chatter(2.5).with_columns(pl.col("text") + " too").write_parquet(tmp_path / "one.parquet")
    stream(story(), hours=2.5).write_parquet(tmp_path / "other.parquet")
    assert n_new(newsburst("watch", tmp_path / "one.parquet", "--db", db)) == 0
    assert n_new(newsburst("watch", tmp_path / "other.parquet", "--db", db)) == 1


@pytest.mark.parametrize("piped", [True, False])
def test_a_run_with_a_wrong_year_is_skipped(newsburst, db, piped):
    file = CASES / "clock-leap.jsonl"
    result = newsburst("watch", "-" if piped else file, "--db", db, stdin=file.read_bytes())
    assert n_new(result) == 3 and "110 future-dated" in result.err


def test_a_stream_that_begins_with_a_wrong_year_starts_afresh(newsburst, db):
    wrong = chatter().filter(pl.col("time") < START + HOUR / 4).with_columns(pl.col("time") + YEAR)
    result = newsburst("watch", "-", "--db", db, stdin=json_lines(wrong.vstack(stream(story(), hours=2.5))))
    assert n_new(result) == 1 and "began with wrong dates" in result.err and "late" not in result.err


@pytest.mark.parametrize(
    ("years", "last"),
    [
        ([40] * 10 + [41] + [40] * 10, 40),
        ([40] * 20 + [41], np.inf),
        ([41] + [40] * 20, np.inf),
        ([40] * 10 + [41] * 10 + [40], np.inf),
        ([0] + [40] * 20 + [130], 40),
    ],
)
def test_which_years_of_a_file_are_wrong(years, last):
    year = YEAR // timedelta(microseconds=1)
    assert last_right_time(np.array(years) * year) == last * year
