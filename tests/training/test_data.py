import re
from fnmatch import filter as matching
from pathlib import Path

import pytest

from training.data import MANIFEST, SOURCES, data_file

ROOT = Path(__file__).parents[2]
CODE = [path for folder in ("training", "benchmarks", "tests") for path in (ROOT / folder).rglob("*.py")]
CODE.remove(Path(__file__))
IN_A_FOLDER = re.compile(r'"((?:streams|news|text|exports|wikipedia)(?:/|" / f?")[^"]*\.[^"]*)"')


def named_in(code):
    """A part that is filled in later becomes a wildcard; `data_file` checks it when the code runs."""
    return [re.sub(r"\{.*?\}", "*", re.sub(r'" / f?"', "/", name)) for name in IN_A_FOLDER.findall(code)]


def unlisted(code):
    return [name for name in named_in(code) if not matching(SOURCES, name)]


def test_the_manifest_lists_every_file_that_the_code_names():
    code = "\n".join(path.read_text("utf-8") for path in CODE)
    # The tests have a folder of exports of their own.
    own = [path.relative_to(ROOT / "tests" / "sources").as_posix() for path in ROOT.glob("tests/sources/*/*")]
    assert "streams/world-2024.parquet" in named_in(code)
    assert set(unlisted(code)).difference(own) == set()


def test_a_file_that_it_lacks_is_noticed():
    code = 'data_file("streams/new.parquet"), DATA / "news" / f"{lang}.xml", data_file(f"news/{lang}.jsonl")'
    assert unlisted(code) == ["streams/new.parquet", "news/*.xml"]
    with pytest.raises(LookupError, match=r"does not list streams/new\.parquet"):
        data_file("streams/new.parquet")


def test_each_file_is_listed_once_with_what_it_is():
    assert len(SOURCES) == sum(len(entry["files"]) for entry in MANIFEST if entry["what"] and entry["from"])


def test_one_place_finds_the_folder():
    finders = [path for path in CODE if re.search(r"""["']NEWSBURST_DATA""", path.read_text("utf-8"))]
    assert finders == [ROOT / "training" / "data.py"]


def test_the_listed_files_exist(data):
    assert [name for name in SOURCES if not (data / name).is_file()] == []
