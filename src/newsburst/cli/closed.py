"""Python gives None for a standard stream that was closed, as by `<&-` or `>&-`."""

import io
import sys
from typing import Any, NoReturn

from newsburst.model.errors import NewsburstError


class _Closed(io.RawIOBase):
    """Fails only when it is used, so that a command which names its files still runs."""

    def __init__(self, stream: str) -> None:
        self.name = stream

    def readable(self) -> bool:
        return True

    def readinto(self, _: Any) -> NoReturn:
        raise NewsburstError(f"{self.name} is closed; redirect it, or name a file.")

    writable, write = readable, readinto


def stand_in_for_closed_streams() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_Closed("Standard input")))
    sys.stdout = sys.stdout or io.TextIOWrapper(_Closed("Standard output"), write_through=True)
    # Notices are then dropped; `print` would send them to standard output.
    sys.stderr = sys.stderr or io.StringIO()
