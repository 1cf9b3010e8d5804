"""Polars' threads do not survive a fork, and a child that needs them would wait for ever."""

import os
from functools import cache

from newsburst.model.errors import NewsburstError


def refuse_forked() -> None:
    if _first_process() != os.getpid():
        raise NewsburstError(
            "This process was forked after newsburst had run, so its threads are gone; start it with "
            'multiprocessing.get_context("spawn") or "forkserver".'
        )


@cache
def _first_process() -> int:
    return os.getpid()
