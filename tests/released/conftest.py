import lzma
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    """Each test runs in a folder with its own copy of what release 0.1.0 wrote."""
    for packed in Path(__file__).with_name("0.1.0").glob("*.xz"):
        (tmp_path / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
    monkeypatch.chdir(tmp_path)
