"""Compiled loops and the arrays they work on."""

import logging
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.core import event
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
    return cast(Function, compiler(function))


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


class _CompileNotice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("newsburst"):
            self.said = True
            logging.getLogger("newsburst").info("Compiling for this machine, once for each feature.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
