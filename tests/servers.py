"""Real servers for tests, started on loopback and stopped afterwards."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

PASSWORD = "s3cret-word"


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "a server did not start"
        time.sleep(0.05)


@contextmanager
def silent_port():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def redis_server(folder):
    """Gives the address, with its password."""
    pytest.importorskip("redis")
    if not shutil.which("redis-server"):
        pytest.skip("install redis-server to run the tests against Redis")
    with silent_port() as port:
        pass
    log = folder / "redis.log"
    options = [
        "--bind",
        "127.0.0.1",
        "--port",
        port,
        "--requirepass",
        PASSWORD,
        "--save",
        "",
        "--logfile",
        log,
    ]
    with running("redis-server", *options, cwd=folder):
        wait_until(lambda: log.exists() and "Ready to accept" in log.read_text())
        yield f"redis://:{PASSWORD}@127.0.0.1:{port}/0"
