"""Writing a file so that it appears whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from newsburst.model.errors import NewsburstError


def check_parent(path: Path) -> None:
    if not path.parent.is_dir():
        raise NewsburstError(
            f"Cannot write {path}: the folder {path.parent} does not exist; create it first."
        )


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a draft path that replaces `path` when the block ends without an error."""
    if path.is_dir():
        raise NewsburstError(f"{path} is a folder; name a file to write.")
    if path.exists() and not path.is_file():
        yield path  # A pipe or a device cannot be replaced.
        return
    check_parent(path)
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}.{target.name}")
    try:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
