import pytest

from newsburst.store.database import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "news.db", detector=True) as opened:
        yield opened
