"""Room on disk for what does not fit in memory."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO

from newsburst.model.errors import NewsburstError


@contextmanager
def scratch_file() -> Iterator[IO[bytes]]:
    """A file that only this user can read, and that is gone when the process ends, however it ends."""
    try:
        with TemporaryFile(prefix="newsburst-") as file:
            yield file
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise NewsburstError(
            f"No room is left in {gettempdir()}; free some, or set TMPDIR to a folder on a larger disk."
        ) from None
