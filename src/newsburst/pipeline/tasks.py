"""What travels to a cluster's workers and back, as bytes.

The scheduler need not understand bytes, and their size tells it which worker a task had best run on.
"""

import io
import pickle
from dataclasses import dataclass
from typing import Any

from newsburst.model.errors import NewsburstError


@dataclass(frozen=True)
class StandIn:
    """For the first half of a result that stayed with its worker."""

    future: Any


class _Packer(pickle.Pickler):
    futures: list[Any]

    def persistent_id(self, part: Any) -> int | None:
        if type(part) is not StandIn:
            return None
        self.futures.append(part.future)
        return len(self.futures) - 1


class _Unpacker(pickle.Unpickler):
    kept: tuple[tuple[bytes, bytes], ...]

    def persistent_load(self, place: int) -> Any:
        return unpack(self.kept[place][0])


def pack(value: Any) -> tuple[bytes, list[Any]]:
    """Also gives the futures of the stand-ins inside the value, which a task must wait for."""
    packed = io.BytesIO()
    packer = _Packer(packed, pickle.HIGHEST_PROTOCOL)
    packer.futures = []
    packer.dump(value)
    return packed.getvalue(), packer.futures


def unpack(packed: bytes, *kept: tuple[bytes, bytes]) -> Any:
    unpacker = _Unpacker(io.BytesIO(packed))
    unpacker.kept = kept
    try:
        return unpacker.load()
    except NewsburstError as error:
        raise NewsburstError(
            f"On a worker, which needs tables at the same path or in Redis: {error}"
        ) from None


def run(task: bytes, kept: list[tuple[bytes, bytes]], *shared: Any) -> bytes:
    return pack(_call(task, kept, shared))[0]


def run_keeping(task: bytes, kept: list[tuple[bytes, bytes]], *shared: Any) -> tuple[bytes, bytes]:
    stays, returns = _call(task, kept, shared)
    return pack(stays)[0], pack(returns)[0]


def _call(task: bytes, kept: list[tuple[bytes, bytes]], shared: tuple[Any, ...]) -> Any:
    function, item = unpack(task, *kept)
    return function(item, *shared)
