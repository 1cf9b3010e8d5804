"""Progress of a long job with several steps, on standard error."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 30


@contextmanager
def shown_steps() -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar on a terminal; elsewhere, an occasional line that suits a log."""
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        tasks = {}

        def show(step: str, done: int, total: int | None) -> None:
            if step not in tasks:
                tasks[step] = bars.add_task(step, total=total)
            bars.update(tasks[step], completed=done, total=total)

        yield show


def _lines() -> Callable[[str, int, int | None], None]:
    said = time.monotonic()

    def show(step: str, done: int, total: int | None) -> None:
        nonlocal said
        if time.monotonic() - said >= SECONDS_BETWEEN_LINES:
            said = time.monotonic()
            logging.getLogger("newsburst").info("%s: %s", step, f"{done / total:.0%}" if total else "running")

    return show
