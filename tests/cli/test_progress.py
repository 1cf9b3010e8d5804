import logging
import os
import sys
from threading import Event

import pytest

from newsburst.cli.progress import ERASE, ProgressBar


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_the_bar_makes_way_for_notices_and_leaves_no_trace(monkeypatch):
    screen, device = os.openpty()
    drawn = Event()

    def status():
        drawn.set()
        return "Reading", 0.5

    log = logging.getLogger("newsburst")
    with os.fdopen(device, "w", encoding="utf-8") as terminal, os.fdopen(screen, "rb", 0) as shown:
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stderr", terminal)
        monkeypatch.setattr(log, "handlers", [logging.StreamHandler(terminal)])
        with ProgressBar(status):
            assert drawn.wait(30)
            log.warning("A notice")
        print("End", file=terminal, flush=True)
        text = b""
        while b"End" not in text:
            text += shown.read(4096)
    assert " 50%  Reading" in text.decode()
    assert [line.split(ERASE)[-1] for line in text.decode().split("\r\n")][:2] == ["A notice", "End"]
