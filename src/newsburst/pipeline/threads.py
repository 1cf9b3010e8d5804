"""Threads of which the caller is one. With more threads than cores, they lose a sixth by taking turns."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any


class Threads(ThreadPoolExecutor):
    """Tasks begin in order. Whoever would wait for a result does the next one meanwhile."""

    def __init__(self, cores: int) -> None:
        super().__init__(max(cores - 1, 1))
        self._waiting: deque[tuple[_SharedFuture, Callable[[], Any]]] = deque()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        task = _SharedFuture(self._do_next)
        self._waiting.append((task, partial(function, *arguments, **named)))
        super().submit(self._do_next)
        return task

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Ctrl-C does not wait for a task, which in a first run may have much left to compile."""
        self._waiting.clear()
        self.shutdown(wait=kind is not KeyboardInterrupt)

    def _do_next(self) -> None:
        """IndexError if all have begun."""
        task, work = self._waiting.popleft()
        if task.set_running_or_notify_cancel():
            try:
                task.set_result(work())
            except Exception as error:
                task.set_exception(error)


class _SharedFuture(Future[Any]):
    def __init__(self, do_next: Callable[[], None]) -> None:
        super().__init__()
        self._do_next = do_next

    def result(self, timeout: float | None = None) -> Any:
        with suppress(IndexError):
            while not self.done():
                self._do_next()
        return super().result(timeout)
