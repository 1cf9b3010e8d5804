"""Compiled loops and the arrays they work on."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import is_jitted
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Hashes = NDArray[np.uint64]
Ints = NDArray[np.integer[Any]]

Function = TypeVar("Function", bound=Callable[..., Any])
# No entry from Python, and no counting of references to arrays. Numba accepts both but promises neither.
_BARE = {"no_cpython_wrapper": True, "_nrt": False}
SECONDS_TO_WAIT = 60


def kernel(function: Function) -> Function:
    """Compile a function to run without the GIL.

    Numba caches the result beside the source or, where that is read-only, in the user's cache folder.
    """
    return _compiled(function)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes no array."""
    return _compiled(function, **_BARE)


def inline(function: Function) -> Function:
    """Compile a small subroutine into the kernels that call it."""
    return _compiled(function, forceinline=True, **_BARE)


def _compiled(function: Function, **options: bool) -> Function:
    # Numba renews a cached kernel when its own file changes, but not when a helper or a constant that it
    # imports does. The cache's file is named after the function, so the name records those too.
    function.__qualname__ += f"_{_fingerprint(function.__module__):08x}"
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    if is_jitted(compiled := compiler(function)):
        compiled.compile = partial(_compile_alone, compiled)
    return cast(Function, compiled)


def _compile_alone(compiled: Any, signature: Any) -> Any:
    """One process at a time: another then finds the result in the cache, and cannot write over it."""
    with global_compiler_lock, ExitStack() as held:
        if first_use.has_begun:
            from filelock import FileLock

            lock = Path(compiled.stats.cache_path, f"{compiled.py_func.__module__}.{compiled.__name__}.lock")
            with suppress(OSError):  # Also after the timeout.
                held.enter_context(FileLock(lock, SECONDS_TO_WAIT))
        return type(compiled).compile(compiled, signature)


@cache
def _fingerprint(module: str) -> int:
    """A checksum of the constants that a module holds and the kernels that it imports, with their own."""
    parts = []
    for name, value in vars(sys.modules[module]).items():
        if isinstance(value, int | float | np.number):
            parts.append(f"{name} {value}")
        elif is_jitted(value) and (home := value.py_func.__module__) != module:
            parts.append(f"{value.py_func.__qualname__} {_source_checksum(home)}")
    return crc32(" ".join(parts).encode())


@cache
def _source_checksum(module: str) -> int:
    return crc32(Path(str(sys.modules[module].__file__)).read_bytes())


class _FirstUse(event.Listener):  # type: ignore[misc]
    has_begun = False
    """Whether this process has met a kernel that the cache lacks."""

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if not self.has_begun and function.__module__.startswith("newsburst"):
            from newsburst.kernels.ahead import compile_ahead_of

            self.has_begun = True
            logging.getLogger("newsburst").info("Compiling for this machine, once for each feature.")
            compile_ahead_of(f"{function.__module__}:{function.__name__}")

    def on_end(self, ended: Any) -> None:
        pass


first_use = _FirstUse()
event.register("numba:compile", first_use)
