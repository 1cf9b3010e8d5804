"""Compiling on the other cores what a first run is about to need. Numba uses one core in each process.

The run compiles its kernels from the first on, and each helper goes back from a later one. They meet in
Numba's cache. Nothing depends on a helper: what it has not done, the run does itself.
"""

import gc
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread

from newsburst.cores import count_cores
from newsburst.kernels import first_use
from newsburst.kernels.signatures import listed_signatures

# Each takes about 300 MB.
MOST_HELPERS = 3


def compile_ahead_of(kernel: str) -> None:
    # A program that embeds Python gives itself as the executable.
    is_python = Path(sys.executable).name.lower().startswith("python")
    if is_python and any(signature.kernel == kernel for signature in listed_signatures()):
        _helpers(min(count_cores() - 1, MOST_HELPERS))


@cache
def _helpers(count: int) -> list[Popen[bytes]]:
    started = []
    with suppress(OSError):
        for number in range(count):
            command = [sys.executable, "-P", "-m", __name__, str((number + 2) / (count + 1))]
            started.append(Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL))
    return started


def _help(share: float) -> None:
    """With this share of the list, last to first, until the run ends and so closes the pipe."""
    first_use.has_begun = True
    gc.set_threshold(100_000)  # The compiler makes millions of objects.
    (listener := Thread(target=os.read, args=(0, 1), daemon=True)).start()
    signatures = listed_signatures()
    for signature in reversed(signatures[: round(share * len(signatures))]):
        if not listener.is_alive():
            break
        signature.compile()


if __name__ == "__main__":
    _help(float(sys.argv[1]))
