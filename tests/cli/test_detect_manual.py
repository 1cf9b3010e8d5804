"""docs/detect.md says what the commands do."""

import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.model.story import Story
from newsburst.report.columns import FLAT

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "detect.md").read_text("utf-8")


def section(title):
    return re.split(r"\n##+ ", MANUAL.split(f"# {title}\n")[1])[0]


@pytest.mark.parametrize(("command", "title"), [("detect", "Options"), ("demo", "The demo")])
def test_it_lists_the_options(newsburst, command, title):
    offered = set(
        re.findall(r"^  (?:\S+(?:,| /) )?(--[a-z-]+)", newsburst(command, "--help").out, re.MULTILINE)
    )
    assert set(re.findall(r"`(--[a-z-]+)", section(title))) == offered - {"--help"}


def test_it_lists_the_fields_and_columns():
    first_cells = " ".join(re.findall(r"^\|([^|]*)", section("Fields"), re.MULTILINE))
    of_events, of_stories, *_ = section("Flat columns").split("\n\n")
    assert re.findall(r"`(\w+)`", of_events) == list(FLAT[Event])
    assert re.findall(r"`(\w+)`", of_stories) == list(FLAT[Story])
    assert set(re.findall(r"`(\w+)`", first_cells)) == {
        f.encode_name for f in (*fields(Event), *fields(Story))
    }
    assert all(
        f"`{field.encode_name}`" in (DOCS / "disasters.md").read_text("utf-8") for field in fields(Frame)
    )


def test_its_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
    assert "Arequipa 20" in capsys.readouterr().out and Path("events.geojson").exists()
