"""Where the stages run: on this machine's threads, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from newsburst.cores import count_cores
from newsburst.pipeline.threads import Threads

POSTS_AT_ONCE = 1_000_000
# Small windows are queued deeper, so that the workers do not run dry during a sequential step.
LIGHT_LOAD, LIGHT_SLOTS = 0.03, 6
# The work on a smaller window is mostly Python, which threads only slow down.
WORTH_A_THREAD = 200

Item = TypeVar("Item")
Kept = TypeVar("Kept")
Result = TypeVar("Result")
Size = Callable[[Item], int] | None
Progress = Callable[[str, int, int | None], None]
"""Hears a step's name, how much of it is done, and its size where that is known."""


def unheard(step: str, done: int, total: int | None) -> None:
    pass


@dataclass(frozen=True)
class Workers:
    """For a cluster's sake, a function is defined in a module, changes nothing, and its arguments pickle."""

    submit: Callable[..., Any]
    """Starts `function(*arguments)` and gives a future."""
    submit_keeping: Callable[..., Any]
    slots: int
    share: Callable[[Any], Any] = lambda value: value
    """Sends a value once, for many tasks to use."""
    most_posts: int | None = None
    """Many cores must not multiply the memory of a large window."""
    fewest_posts: int = 0
    """A smaller item is done on the spot."""

    def map(
        self, function: Callable[..., Result], items: Iterable[Item], *shared: Any, posts: Size[Item] = None
    ) -> Iterator[Result]:
        """`function(item, *shared)` for each item, in order. Only a few items are in memory at a time."""
        return self._run(self.submit, function, items, shared, posts)

    def map_keeping(
        self,
        function: Callable[..., tuple[Kept, Result]],
        items: Iterable[Item],
        *shared: Any,
        posts: Size[Item] = None,
    ) -> Iterator[tuple[Kept, Result]]:
        """As `map`, but the first of each pair may stay with its worker.

        What comes back for it is then a stand-in, good only as a part of another task's item.
        """
        return self._run(self.submit_keeping, function, items, shared, posts)

    def _run(
        self,
        submit: Callable[..., Any],
        function: Callable[..., Any],
        items: Iterable[Item],
        shared: Iterable[Any],
        posts: Size[Item],
    ) -> Iterator[Any]:
        constants = [self.share(value) for value in shared]
        running: deque[Any] = deque()
        loads: deque[float] = deque()
        try:
            for item in items:
                is_small = posts and self.fewest_posts and posts(item) < self.fewest_posts
                running.append((_done if is_small else submit)(function, item, *constants))
                loads.append(posts(item) / self.most_posts if posts and self.most_posts else 0)
                slots = self.slots * (LIGHT_SLOTS if 0 < sum(loads) < LIGHT_LOAD else 1)
                while len(running) > slots or (len(running) > 1 and sum(loads) > 1):
                    loads.popleft()
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


def _done(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    future = Future[Result]()
    future.set_result(function(*arguments))
    return future


def paired(
    items: Iterable[Item], stage: Callable[[Iterable[Item]], Iterable[Result]]
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, from a stage that reads ahead. `itertools.tee` would hold dozens more."""
    waiting: deque[Item] = deque()

    def noted() -> Iterator[Item]:
        for item in items:
            waiting.append(item)
            yield item

    return ((waiting.popleft(), result) for result in stage(noted()))


@contextmanager
def open_workers(cluster: str | None = None) -> Iterator[Workers]:
    if cluster is not None:
        from newsburst.pipeline.cluster import connect

        with connect(cluster) as workers:
            yield workers
        return
    cores = count_cores()
    with Threads(cores) as threads:
        submit = threads.submit
        yield Workers(submit, submit, cores, most_posts=POSTS_AT_ONCE, fewest_posts=WORTH_A_THREAD)
