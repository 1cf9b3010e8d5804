import csv
from datetime import timedelta
from decimal import Decimal

import polars as pl
import pytest

from newsburst.model.posts import conform
from newsburst.report import posts_out
from tests.store.made import START, event


def posts(ids, /, **own):
    columns = {f"input.{name}": values for name, values in own.items()}
    return conform(pl.DataFrame({"id": ids, "time": START, "text": "words", **columns}))


@pytest.fixture(params=[1, 1000], ids=["spilled", "held"])
def written(request, tmp_path, monkeypatch):
    monkeypatch.setattr(posts_out, "ROWS_IN_MEMORY", request.param)

    def write(suffix, *windows):
        labelled = posts_out.LabelledPosts(tmp_path)
        for table, events in windows:
            owners = {id: each.story_id for each in reversed(events) for id in each.post_ids}
            joined = table.with_columns(
                story_id=pl.col("id").replace_strict(owners, default=None, return_dtype=pl.String)
            )
            labelled.add(table, joined.drop_nulls("story_id"), events)
        labelled.write(path := tmp_path / f"posts{suffix}", {}, ())
        return path

    return write


def test_rows_keep_their_columns_and_go_to_their_best_event(written):
    events = [event("x", post_ids=["2"]), event("y", post_ids=["1", "2"])]
    path = written(
        ".parquet", (posts(["1", "2", "3"], likes=[5, 6, 7]), events), (posts(["4"], likes=[8]), [])
    )
    assert pl.read_parquet(path).to_dict(as_series=False) == {
        "likes": [5, 6, 7, 8],
        "event_id": ["y", "x", None, None],
        "story_id": ["story-y", "story-x", None, None],
    }


def test_inputs_of_different_shapes_lose_nothing(written):
    path = written(
        ".jsonl", (posts(["1"], body=["a"]), []), (posts(["2"]), []), (posts(["3"], extra=[1.5]), [])
    )
    table = pl.read_ndjson(path)
    assert table.select("body", "text", "extra").rows() == [
        ("a", None, None),
        (None, "words", None),
        (None, None, 1.5),
    ]
    assert table.columns[-2:] == ["event_id", "story_id"]


def test_a_users_own_event_id_is_kept_under_another_name(written):
    table = posts(["1"], event_id=["mine"], input_event_id=["older"])
    [row] = pl.read_parquet(written(".parquet", (table, [event("x", post_ids=["1"])]))).to_dicts()
    assert row == {
        "input_input_event_id": "mine",
        "input_event_id": "older",
        "event_id": "x",
        "story_id": "story-x",
    }


def test_csv_takes_any_column_and_no_formula(written):
    own = {
        "=A1": ["@ana hi\n\x1b[2J"],
        "n": ["-3.5"],
        "user": [{"name": "ana"}],
        "tags": [["=a", "b"]],
        "ids": [[1, 2]],
    }
    own |= {
        "^.*$": ["odd"],
        "": ["unnamed"],
        "raw": [b"\xff"],
        "wait": [timedelta(hours=1)],
        "sum": [Decimal("1.50")],
    }
    with written(".csv", (posts(["1"], **own), [])).open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert row == {
        "'=A1": "'@ana hi\n [2J",
        "n": "-3.5",
        "user": '{"name":"ana"}',
        "tags": "'=a; b",
        "ids": "[1,2]",
        "^.*$": "odd",
        "": "unnamed",
        "raw": "ff",
        "wait": "PT1H",
        "sum": "1.50",
        "event_id": "",
        "story_id": "",
    }


def test_no_posts_make_a_header(written):
    assert pl.read_csv(written(".tsv"), separator="\t").columns[-2:] == ["event_id", "story_id"]
