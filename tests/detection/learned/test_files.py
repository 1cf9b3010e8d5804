import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.detection.learned import files
from newsburst.detection.learned.classifiers import Trees
from newsburst.detection.learned.files import load_filter, save_filter, shipped_filter
from newsburst.detection.learned.filter import Filter
from newsburst.model.errors import NewsburstError


def ints(values):
    return np.array(values, np.int32)


STUMP = Trees(ints([0]), ints([0, -1, -1]), np.array([0.3, 0.1, 0.9]), ints([[1, 2], [0, 0], [0, 0]]), False)
MODEL = Filter(preset="fred", features=("sim",), classifier=STUMP, threshold=0.4, card={"labels": 30})
FEATURES = {"sim": np.array([0.3, 0.31])}


@pytest.fixture
def path(tmp_path):
    save_filter(MODEL, tmp_path / "mine.filter")
    return tmp_path / "mine.filter"


def test_a_filter_survives_its_file(path):
    loaded = load_filter(path)
    assert replace(loaded, classifier=None) == replace(MODEL, classifier=None)
    assert loaded.probability(FEATURES).tolist() == [0.1, 0.9]


def test_a_missing_feature_is_named():
    with pytest.raises(NewsburstError, match="needs the feature 'sim'"):
        MODEL.probability({"wiki": np.ones(2)})


def test_a_newer_version_is_refused(path, monkeypatch):
    monkeypatch.setattr(files, "VERSION", 0)
    with pytest.raises(NewsburstError, match="newer newsburst"):
        load_filter(path)


@pytest.mark.parametrize(
    "fault",
    [
        {"roots": ints([3])},
        {"columns": ints([1, -1, -1])},
        {"children": ints([[0, 2], [0, 0], [0, 0]])},
        {"children": ints([[1, 3], [0, 0], [0, 0]])},
        {"values": np.array([0.3, np.nan, 1])},
        {"values": np.ones(3, np.int32)},
    ],
)
def test_arrays_that_disagree_never_reach_a_kernel(path, fault):
    save_filter(replace(MODEL, classifier=replace(STUMP, **fault)), path)
    with pytest.raises(NewsburstError, match="damaged"):
        load_filter(path)


@pytest.mark.parametrize(
    "write",
    [
        lambda file: None,
        lambda file: file.write(b'{"news": true}\n'),
        lambda file: np.save(file, np.ones(3)),
        lambda file: np.savez(file, weights=np.ones(3)),
        lambda file: np.savez(file, header=np.array([{}])),
    ],
)
def test_other_files_are_refused(path, write):
    with path.open("wb") as file:
        write(file)
    with pytest.raises(NewsburstError, match="not a filter file"):
        load_filter(path)


@given(st.integers(0, 10_000), st.integers(1, 255))
def test_a_changed_byte_is_harmless_or_refused(path, place, change):
    save_filter(MODEL, path)
    data = bytearray(path.read_bytes())
    data[place % len(data)] ^= change
    path.write_bytes(data)
    try:
        assert load_filter(path).probability(FEATURES).tolist() == [0.1, 0.9]
    except NewsburstError as error:
        assert "damaged" in str(error)


@pytest.mark.parametrize(("preset", "model", "inputs"), [("duarte", "forest", 8), ("fred", "svm", 12)])
def test_shipped_filters_are_the_papers(preset, model, inputs):
    shipped = shipped_filter(preset)
    assert (shipped.preset, shipped.card["model"]) == (preset, model)
    assert len(shipped.features) + bool(shipped.neighbours) == inputs
    assert "congress-2020" in shipped.card["sources"]
    assert "congress-2021" not in shipped.card["sources"]


def test_judging_needs_no_training_library():
    script = (
        "import sys, numpy; from newsburst.detection.presets import shipped_filter;"
        "model = shipped_filter('duarte'); model.probability(dict.fromkeys(model.features, numpy.ones(2)));"
        "assert not {'sklearn', 'xgboost'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
