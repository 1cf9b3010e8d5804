import json
import subprocess
import sys
from pathlib import Path

import pytest

POSTS = Path(__file__).parents[1] / "detection" / "one-long-post.csv"


def shell(command, folder):
    line = f'"$0" -m newsburst {command}'
    return subprocess.run(
        ["sh", "-c", line, sys.executable, POSTS], cwd=folder, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} - <&-" for name in ("detect", "extract", "watch --db w.db", "anchors -o a")),
        *(f'{name} "$1" >&-' for name in ("detect", "detect --format csv", "inspect", "extract")),
    ],
)
def test_a_closed_stream_is_named_in_one_line(tmp_path, command):
    result = shell(command, tmp_path)
    stream = "input" if "<" in command else "output"
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert f"Standard {stream} is closed" in result.stderr.splitlines()[-1]


def test_a_command_that_does_not_need_them_runs(tmp_path):
    assert shell('detect "$1" -o events.jsonl <&- >&- 2>&-', tmp_path).returncode == 0
    assert "Izmir" in (tmp_path / "events.jsonl").read_text("utf-8")


def test_notices_never_land_among_the_results(tmp_path):
    first, *_ = map(json.loads, shell('detect "$1" --format jsonl 2>&-', tmp_path).stdout.splitlines())
    assert "Izmir" in first["headline"]
