"""Where the real streams and texts are. They are not part of the project; data.toml gives their sources."""

import os
import tomllib
from pathlib import Path

DATA = Path(os.environ.get("NEWSBURST_DATA", Path(__file__).parents[2] / "shared" / "data"))
MANIFEST = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["data"]
SOURCES = {name: entry["from"] for entry in MANIFEST for name in entry["files"]}


def data_file(name: str) -> Path:
    if name not in SOURCES:
        raise LookupError(f"training/data.toml does not list {name}; add it, with its source.")
    return DATA / name
