"""Checking, before any work, that a run can write its files and will overwrite nothing that it reads."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from newsburst.model.errors import UsageError


def check_targets(targets: Sequence[Path], inputs: Sequence[Path]) -> None:
    for number, target in enumerate(targets):
        if target.resolve() in (other.resolve() for other in targets[:number]):
            raise UsageError(f"{target} is named for two outputs; give each its own file.")
        if target.is_file() and any(_reads(source, target) for source in inputs):
            raise UsageError(f"{target} is part of the input and would be lost; write to another place.")
        if target.is_dir():
            raise UsageError(f"{target} is a folder; name a file to write.")
        folder, is_device = target.resolve().parent, target.exists() and not target.is_file()
        if not (is_device or (folder.is_dir() and os.access(folder, os.W_OK))):
            raise UsageError(f"Cannot write {target}: its folder is missing or read-only; choose another.")


def _reads(source: Path, target: Path) -> bool:
    if source == Path("-"):
        with suppress(OSError, ValueError):
            return os.path.samestat(os.fstat(sys.stdin.fileno()), target.stat())
        return False
    if source.is_dir():
        return any(file.is_file() and file.samefile(target) for file in source.rglob("*"))
    return source.exists() and source.samefile(target)
