"""Progress of a long job with several steps, on standard error."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from newsburst.cli.progress import ProgressBar

SECONDS_BETWEEN_LINES = 30


@contextmanager
def shown_steps() -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar on a terminal; elsewhere, an occasional line that suits a log."""
    status: tuple[str, float | None] = "Starting", None
    said = monotonic()

    def show(step: str, done: int, total: int | None) -> None:
        nonlocal status, said
        status = step, done / total if total else None
        if monotonic() - said >= SECONDS_BETWEEN_LINES and not sys.stderr.isatty():
            said = monotonic()
            logging.getLogger("newsburst").info("%s: %s", step, f"{done / total:.0%}" if total else "running")

    with ProgressBar(lambda: status):
        yield show
