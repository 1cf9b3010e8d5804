"""List the kernels of a detection run, for compiling ahead of it: python -m training.signatures [FILE]"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core.dispatcher import Dispatcher

import newsburst
from newsburst.evaluation.generator import Stream
from newsburst.kernels.signatures import LISTED, Signature, Spelling
from newsburst.pipeline import workers


def spelling_of(kind: Any) -> Spelling:
    if isinstance(kind, types.BaseTuple):
        cls = getattr(kind, "instance_class", tuple)
        return [f"{cls.__module__}:{cls.__name__}", *map(spelling_of, kind)]
    if isinstance(kind, types.Array):
        return (
            f"{spelling_of(kind.dtype)} {kind.ndim} {kind.layout} {'writable' if kind.mutable else 'fixed'}"
        )
    return _name_of(kind) if isinstance(kind, types.Record) else str(kind)


def _name_of(record: Any) -> str:
    return min(
        f"{home}:{name}"
        for home, module in list(sys.modules.items())
        if home.startswith("newsburst")
        for name, value in vars(module).items()
        if isinstance(value, np.dtype) and from_dtype(value) == record
    )


def signatures_of(run: Callable[[], object]) -> list[Signature]:
    """Those that it is the first in this process to call from Python."""
    called, compile_for = [], Dispatcher._compile_for_args

    def noted(kernel: Any, *arguments: object) -> Any:
        name = f"{kernel.py_func.__module__}:{kernel.py_func.__name__}"
        called.append(Signature(name, [spelling_of(kernel.typeof_pyval(one)) for one in arguments]))
        return compile_for(kernel, *arguments)

    Dispatcher._compile_for_args = noted
    run()
    return called


def main(target: Path) -> None:
    workers.WORTH_A_THREAD = sys.maxsize  # Threads would change the order.
    posts = Stream().posts()
    signatures = signatures_of(lambda: list(newsburst.detect(posts).stories))
    target.write_text("".join(f"{json.dumps(one)}\n" for one in signatures), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else LISTED)
