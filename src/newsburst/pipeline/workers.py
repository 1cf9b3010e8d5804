"""Where the stages run: on this machine's threads, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

Result = TypeVar("Result")
Progress = Callable[[str, int, int | None], None]
"""Hears a step's name, how much of it is done, and its size where that is known."""


def unheard(step: str, done: int, total: int | None) -> None:
    pass


@dataclass(frozen=True)
class Workers:
    submit: Callable[..., Any]
    """Starts `function(*arguments)` and gives a future."""
    slots: int
    share: Callable[[Any], Any] = lambda value: value
    """Sends a value once, for many tasks to use."""

    def map(self, function: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Iterator[Result]:
        """`function(item, *shared)` for each item, in order. Only a few items are in memory at a time.

        For a cluster's sake, `function` is defined in a module, changes nothing, and its arguments pickle.
        """
        constants = [self.share(value) for value in shared]
        running: deque[Any] = deque()
        try:
            for item in items:
                running.append(self.submit(function, item, *constants))
                if len(running) > self.slots:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


@contextmanager
def open_workers(cluster: str | None = None) -> Iterator[Workers]:
    if cluster is not None:
        from newsburst.pipeline.cluster import connect

        with connect(cluster) as workers:
            yield workers
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        yield Workers(pool.submit, cores)
