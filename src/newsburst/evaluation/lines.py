"""Reading JSON lines that newsburst wrote."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from newsburst.model.errors import NewsburstError
from newsburst.sources.job import naming
from newsburst.sources.limits import check_record_size
from newsburst.sources.opening import as_utf8, blocks_of, opened
from newsburst.sources.tally import Origin

Record = TypeVar("Record")
EVENTS = "an event; give what `newsburst detect -o FILE.jsonl` writes"


def read_lines(path: Path, kind: type[Record], expected: str) -> list[Record]:
    """`expected` names a record and says where such records come from."""
    decoder, records = msgspec.json.Decoder(kind), []
    for number, line in enumerate(_lines(path), 1):
        try:
            if line.strip():
                records.append(decoder.decode(line))
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise NewsburstError(f"{path}, line {number}: {error}. It is not {expected}.") from None
    return records


def _lines(path: Path) -> Iterator[bytes]:
    rest = b""
    with naming(str(path)), opened(path) as stream:
        for block in as_utf8(blocks_of(stream, str(path)), None, Origin(str(path))):
            *lines, rest = (rest + block).split(b"\n")
            check_record_size(len(rest), "a line")
            yield from lines
    yield rest
