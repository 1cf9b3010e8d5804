import csv
import json
from datetime import date
from pathlib import Path

import msgspec
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.frame import Span, Time
from newsburst.report.formats import Output
from newsburst.report.jsonl import json_line
from tests.store.made import event, quake

FRAME = replace(quake(93), time=Time("today", "2024-03-01"), spans=[Span(0, 5, "PLACE", "Arequipa")])
EVENTS = [event("a", "Tremor em São Paulo", frame=FRAME, link="https://example.org/1"), event("b", day=1)]


@pytest.fixture
def written(tmp_path):
    def write(suffix, events=EVENTS, tz="UTC"):
        Output.choose(path := tmp_path / f"events{suffix}").write([[event] for event in events], tz)
        return path

    return write


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_json_holds_whole_events(written):
    assert msgspec.json.Decoder(Event).decode_lines(written(".jsonl").read_bytes()) == EVENTS
    assert msgspec.json.decode(written(".JSON").read_bytes(), type=list[Event]) == EVENTS


@given(st.text(st.sampled_from('a\\"…\x1b\x7f\x85\x9b\u2028\u202e\u2066\u206a')))
def test_a_json_line_is_one_printable_line_with_the_same_value(text):
    line = json_line([text]).decode()
    assert json.loads(line) == [text]
    assert line.removesuffix("\n").replace("\u206a", "").isprintable()


def test_parquet_has_frame_columns_and_loses_no_field(written):
    table = pl.read_parquet(written(".parquet", tz="America/Lima"))
    assert table.select("type", "place", "country", "lat", "dead", "date").rows() == [
        ("EARTHQUAKE", "Arequipa", "PE", -16.4, 93, date(2024, 3, 1)),
        (None,) * 6,
    ]
    assert table["first_seen"].dtype.time_zone == "America/Lima"
    assert msgspec.convert(table.to_dicts(), list[Event]) == EVENTS


def test_csv_has_frame_columns_and_local_times(written):
    path = written(".csv", tz="Asia/Kolkata")
    first, second = csv_rows(path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert first["window_start"] == "2024-03-01T05:30:00+05:30"
    assert (first["headline"], first["segments"]) == ("Tremor em São Paulo", "Tremor; em; São")
    assert (first["lon"], first["dead"], first["link"]) == ("-71.5", "93", "https://example.org/1")
    assert (second["type"], second["dead"], second["kept"]) == ("", "", "true")


@pytest.mark.parametrize(
    "formula", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=A1", " =A1", "\r=A1", "\x00=A1", "＝A1", "-1+A1"]
)
def test_csv_holds_no_formula(written, formula):
    [row] = csv_rows(written(".csv", [event("a", formula, segments=[formula], link=formula)]))
    assert {row[name][0] for name in ("headline", "segments", "link")} == {"'"}


def test_geojson_has_a_point_for_each_placed_event(written):
    [feature] = json.loads(written(".geojson").read_text("utf-8"))["features"]
    assert feature["geometry"] == {"type": "Point", "coordinates": [-71.5, -16.4]}
    assert feature["properties"]["summary"].startswith("Earthquake · Arequipa, PE")


def test_no_events_still_make_a_valid_file(written):
    assert pl.read_parquet(written(".parquet", [])).schema == pl.read_parquet(written(".parquet")).schema
    assert "headline" in pl.read_csv(written(".csv", [])).columns
    assert json.loads(written(".geojson", []).read_bytes())["features"] == []
    assert written(".jsonl", []).read_bytes() == b""


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".parquet", ".txt"])
def test_a_failed_run_leaves_the_old_file(tmp_path, suffix):
    def failing():
        yield EVENTS
        raise KeyboardInterrupt

    (path := tmp_path / f"events{suffix}").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        Output.choose(path).write(failing())
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("path", "format", "message"),
    [
        (Path("a.xlsx"), None, "Cannot tell"),
        (None, "xml", "choose one"),
        (Path("a.csv"), "jsonl", "named like"),
        (None, "parquet", "needs a file"),
    ],
)
def test_a_wrong_format_is_refused(path, format, message):
    with pytest.raises(UsageError, match=message):
        Output.choose(path, format)
