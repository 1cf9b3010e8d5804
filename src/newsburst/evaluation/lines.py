"""Reading JSON lines that newsburst wrote."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from newsburst.model.errors import NewsburstError
from newsburst.sources.opening import opened_text, whole_lines

Record = TypeVar("Record")
EVENTS = "an event; give what `newsburst detect -o FILE.jsonl` writes"


def read_lines(path: Path, kind: type[Record], expected: str) -> list[Record]:
    """`expected` names a record and says where such records come from."""
    return decode_lines(lines_of(path), path, kind, expected)


def decode_lines(lines: Iterable[bytes], path: Path, kind: type[Record], expected: str) -> list[Record]:
    decoder, records = msgspec.json.Decoder(kind), []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                records.append(decoder.decode(line))
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise NewsburstError(f"{path}, line {number}: {error}. It is not {expected}.") from None
    return records


def lines_of(path: Path) -> Iterator[bytes]:
    with opened_text(path) as blocks:
        for run in whole_lines(blocks):
            yield from bytes(run).removesuffix(b"\n").split(b"\n")
