import logging

import pytest

from newsburst.live import source_thread
from newsburst.sources.live import bluesky, mastodon


@pytest.fixture(autouse=True)
def short_waits(monkeypatch, caplog):
    monkeypatch.setattr(source_thread, "FIRST_WAIT", 0.02)
    monkeypatch.setattr(bluesky, "BATCH_SECONDS", 0.05)
    monkeypatch.setattr(mastodon, "POLL_SECONDS", 0.02)
    monkeypatch.delenv("MASTODON_TOKEN", raising=False)
    monkeypatch.delenv("BLUESKY_API", raising=False)
    caplog.set_level(logging.INFO, "newsburst")
