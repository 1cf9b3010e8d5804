import io
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from training.data import DATA

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real streams, news and exports, which is not part of the project."""
    if not DATA.is_dir():
        pytest.skip("set NEWSBURST_DATA to run the tests on real data")
    return DATA


@pytest.fixture
def newsburst(capsys, monkeypatch):
    """Run a command in this process; gives its exit `code`, `out` and `err`."""
    from newsburst.cli.app import main

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["newsburst", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

    return run


@pytest.fixture
def saving_each_window(monkeypatch):
    """So that a stored run is cut short at the window where a test stops taking them."""
    monkeypatch.setattr("newsburst.pipeline.stored.SECONDS_BETWEEN_SAVES", 0)
