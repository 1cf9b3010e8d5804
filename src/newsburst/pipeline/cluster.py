"""Workers on a Dask cluster. Tasks carry their own input, so a lost worker's tasks just run again."""

import logging
import re
import socket
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from operator import getitem
from typing import Any

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.pipeline import tasks
from newsburst.pipeline.workers import Workers
from newsburst.text.hashing import HASH_VERSION

CONNECT_SECONDS = 10
SECONDS_WITHOUT_WORKERS = 120
TASKS_PER_THREAD = 2

log = logging.getLogger("newsburst")


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise NewsburstError(
            "--cluster needs an extra: in newsburst's folder, pip install '.[cluster]'."
        ) from None
    parts = re.fullmatch(r"(?:(?:tcp|tls)://)?([^/@\s]+):(\d{1,5})/?", address)
    if not parts or int(parts[2]) > 65535:
        raise UsageError("--cluster takes the address of a Dask scheduler, such as tcp://HOST:8786.")
    try:
        # Dask itself would keep trying for a while, and then fail noisily.
        socket.create_connection((parts[1].strip("[]"), int(parts[2])), CONNECT_SECONDS).close()
        client = distributed.Client(address.rstrip("/"), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise NewsburstError(f"No Dask scheduler answers at {address}: {error}") from None
    with _quiet(client), client:
        try:
            cluster = _Cluster(client, address)
            cluster.wait_for_workers()
            cluster.check_versions()
            slots = TASKS_PER_THREAD * sum(client.nthreads().values())
            yield Workers(cluster.submit, cluster.submit_keeping, slots, cluster.share)
        except distributed.KilledWorker:
            raise NewsburstError(
                f"One task killed several workers at {address}; give them more memory."
            ) from None
        except (
            distributed.CancelledError,
            distributed.client.ClosedClientError,
            distributed.comm.CommClosedError,
        ):
            raise NewsburstError(f"Lost the Dask scheduler at {address}; start it and run again.") from None


@contextmanager
def _quiet(client: Any) -> Iterator[None]:
    """Dask prints tracebacks for trouble that it recovers from, or that ends in one of our own errors."""
    client.loop.asyncio_loop.set_exception_handler(lambda loop, context: None)
    theirs = logging.getLogger("distributed")
    loggers = {logger: logger.level for logger in (theirs, theirs.getChild("client"))}
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in loggers.items():
            logger.setLevel(level)


@dataclass(frozen=True)
class _Cluster:
    client: Any
    address: str

    def submit(self, function: Callable[..., Any], item: Any, *shared: Any) -> "_Task":
        return _Task(self, self._send(tasks.run, *tasks.pack((function, item)), *shared))

    def submit_keeping(self, function: Callable[..., Any], item: Any, *shared: Any) -> "_Task":
        pair = self._send(tasks.run_keeping, *tasks.pack((function, item)), *shared)
        return _Task(self, self._send(getitem, pair, 1), tasks.StandIn(pair))

    def share(self, value: Any) -> Any:
        import cloudpickle  # Dask's own, which also sends a stage that is defined in a script or notebook.

        # A task, not scattered data, which would be gone with the workers that held it.
        return self._send(tasks.unpack, cloudpickle.dumps(value))

    def _send(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # About the size of a task.
            return self.client.submit(function, *arguments, pure=False)

    def wait_for_workers(self) -> None:
        if not self.client.nthreads():
            log.info("Waiting for a worker to join %s.", self.address)
        deadline = time.monotonic() + SECONDS_WITHOUT_WORKERS
        while not self.client.nthreads():
            if time.monotonic() > deadline:
                raise NewsburstError(f"The scheduler has no workers; start some: dask worker {self.address}")
            time.sleep(0.2)

    def check_versions(self) -> None:
        for worker, theirs in self.client.run(_versions, on_error="return").items():
            if theirs != _versions() and not isinstance(theirs, OSError):
                raise NewsburstError(f"Install newsburst {version('newsburst')} on the worker {worker}.")


@dataclass(frozen=True)
class _Task:
    cluster: _Cluster
    future: Any
    kept: tasks.StandIn | None = None

    def result(self) -> Any:
        while True:
            try:
                result = tasks.unpack(self.future.result(timeout=CONNECT_SECONDS))
                return (self.kept, result) if self.kept else result
            except TimeoutError:
                if self.future.status == "error":
                    raise
                self.cluster.wait_for_workers()

    def cancel(self) -> None:
        self.future.release()


def _versions() -> tuple[str, int]:
    return version("newsburst"), HASH_VERSION
