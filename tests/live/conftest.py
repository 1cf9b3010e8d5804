import pytest

from newsburst.live import source_thread


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(source_thread, "FIRST_WAIT", 0.02)
    monkeypatch.delenv("BLUESKY_API", raising=False)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "watch.db"
