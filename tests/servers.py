"""Real servers for tests, started on loopback and stopped afterwards."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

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


@contextmanager
def dask_cluster(folder):
    """A scheduler and two worker processes. Nothing restarts a killed worker."""
    distributed = pytest.importorskip("distributed")
    dask = [sys.executable, "-m", "dask"]
    found = folder / "scheduler.json"
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        found,
    ]
    quiet = {"stderr": subprocess.DEVNULL, "cwd": folder}
    worker = [*dask, "worker", *local, "--no-nanny", "--nthreads", 1, "--local-directory", folder]
    with ExitStack() as stack:
        scheduler = stack.enter_context(running(*dask, "scheduler", *local, "--port", 0, **quiet))
        workers = [stack.enter_context(running(*worker, **quiet)) for _ in range(2)]
        with distributed.Client(scheduler_file=found, set_as_default=False, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield SimpleNamespace(
                address=client.scheduler.address, scheduler=scheduler, workers=workers, client=client
            )
