"""Cutting JSON of any size and layout into its objects at one level of nesting."""

from collections.abc import Iterable, Iterator

import numpy as np

from newsburst.kernels import Bytes, Ints, kernel
from newsburst.sources.limits import NESTING, check_record_size, too_deep
from newsburst.sources.tally import Tally

_QUOTE, _BACKSLASH, _NEWLINE, _BRACE, _END_BRACE, _BRACKET, _END_BRACKET = b'"\\\n{}[]'


def objects_at(level: int, blocks: Iterable[bytes], tally: Tally) -> Iterator[list[bytes]]:
    return ([data[start:end] for start, end in spans] for data, spans, _ in spans_at(level, blocks, tally))


def spans_at(
    level: int, blocks: Iterable[bytes], tally: Tally
) -> Iterator[tuple[bytes, list[list[int]], int]]:
    """Pieces of the JSON, each with the spans of its objects and the offset at which the next one starts."""
    rest, depth = b"", 0
    for block in blocks:
        data = rest + block
        spans = np.empty((data.count(b"{") + 1, 2), np.int64)
        count, done, depth = _find_objects(np.frombuffer(data, np.uint8), level, depth, spans)
        if depth > NESTING:
            raise too_deep()
        yield data, spans[:count].tolist(), done
        rest = data[done:]
        check_record_size(len(rest), "a JSON record")
    if rest or depth > 0:
        tally.reject("cut off")


@kernel
def _find_objects(data: Bytes, level: int, depth: int, spans: Ints) -> tuple[int, int, int]:
    """Fill `spans`; give their number, and the offset and depth from which to go on with more data."""
    count, start, at, size = 0, -1, 0, len(data)
    while at < size:
        byte = data[at]
        if byte == _QUOTE:
            opening = at
            at += 1
            # No string holds a line break, so a lost quote spoils one line and not the rest of the file.
            while at < size and data[at] != _QUOTE and data[at] != _NEWLINE:
                at += 2 if data[at] == _BACKSLASH else 1
            if at >= size and start < 0:
                return count, opening, depth
        elif byte == _BRACE or byte == _BRACKET:  # noqa: SIM109
            if depth == level and byte == _BRACE:
                start = at
            depth += 1
            if depth > NESTING:
                return count, at, depth
        elif (byte == _END_BRACE or byte == _END_BRACKET) and depth > 0:  # noqa: SIM109
            depth -= 1
            if depth == level and start >= 0:
                spans[count, 0] = start
                spans[count, 1] = at + 1
                count += 1
                start = -1
        at += 1
    return (count, size, depth) if start < 0 else (count, start, level)
