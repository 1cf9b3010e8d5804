"""CSV and its kin. Polars parses runs of well-formed rows; a row that is not is first mended or dropped."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import polars as pl

from newsburst.sources.formats.sheet import HEADER_ROWS, find_header, named_header, tidy_cells
from newsburst.sources.job import Job
from newsburst.sources.limits import COLUMNS, POST_BYTES, check_record_size
from newsburst.sources.names import names_text

_FORMATS = {b",": "CSV", b"\t": "TSV", b";": "CSV with semicolons", b"|": "CSV with bars"}
_QUOTED = rb'"[^"]*+(?:""[^"]*+)*"'
# A row that starts this close to the end of a block may go on in the next one.
_LOOKAHEAD = 2 * POST_BYTES


class _Dialect:
    def __init__(self, separator: bytes) -> None:
        self.separator = separator
        self.escaped = re.escape(separator)
        end = rb"(?=[%b\n])" % self.escaped
        self._cell = re.compile(
            rb' *+(%b) *+%b| *+"((?:[^"\\]++|\\.)*)"%b|[^%b\n]*+' % (_QUOTED, end, end, self.escaped)
        )

    def well_formed(self, width: int) -> re.Pattern[bytes]:
        cell = rb'(?>%b|[^"%b\n]*+)' % (_QUOTED, self.escaped)
        return re.compile(rb"(?>%b(?:%b%b){%d}\n){1,1000}" % (cell, self.escaped, cell, width - 1))

    def row(self, data: bytes, at: int) -> tuple[list[bytes], int]:
        """A row's cells and its end. Quotes that enclose no whole cell are text."""
        cells = []
        while cell := self._cell.match(data, at):
            if cell[1]:
                cells.append(cell[1][1:-1].replace(b'""', b'"'))
            else:
                cells.append(cell[0] if cell[2] is None else cell[2].replace(b'\\"', b'"'))
            at = cell.end() + 1
            if data[at - 1 : at] != self.separator:
                break
            if len(cells) > COLUMNS:
                return cells, data.index(b"\n", at) + 1
        return cells, at

    def rows(self, data: bytes) -> Iterator[tuple[list[str], int]]:
        at = 0
        while at < len(data):
            cells, end = self.row(data, at)
            yield [cell.decode() for cell in cells], at
            at = end


def delimited_tables(head: bytes, blocks: Iterator[bytes], job: Job) -> Iterator[pl.LazyFrame]:
    line_end = b"\r" if head.count(b"\r", 0, 2**16) > 2 * head.count(b"\n", 0, 2**16) + 1 else b"\r\n"
    if b"\n" not in head:
        line_end = b"\r"
    head = _unix(head, line_end)
    top = {
        dialect: list(islice(dialect.rows(head + b"\n"), HEADER_ROWS)) for dialect in map(_Dialect, _FORMATS)
    }
    dialect = max(top, key=lambda dialect: _fit([cells for cells, _ in top[dialect]], job))
    job.origin.format = _FORMATS[dialect.separator]
    first, names = find_header([cells for cells, _ in top[dialect]], job)
    after_header = next(islice(dialect.rows(head + b"\n"), first, None), ([], len(head)))[1]
    well_formed = dialect.well_formed(len(names))
    ends_in_text = names_text(names[-1:], job.options)
    data = head[after_header:]
    for block in chain(blocks, [None]):
        runs, at = [], 0
        if block is None:
            data += b"\n"
        while at < len(data):
            if run := well_formed.match(data, at):
                runs.append(run[0])
                at = run.end()
            elif block is not None and data.find(b"\n", at + _LOOKAHEAD) < 0:
                break
            else:
                cells, at = dialect.row(data, at)
                runs.append(_mended(cells, len(names), dialect.separator, ends_in_text, job))
        if rows := b"".join(runs) or (b"\n" if block is None else b""):
            schema = dict.fromkeys(names, pl.String)
            header = dialect.separator.join(b'"%b"' % name.encode().replace(b'"', b'""') for name in names)
            table = pl.read_csv(header + b"\n" + rows, separator=dialect.separator.decode(), schema=schema)
            yield tidy_cells(table, job)
        data = _unix(data[at:] + (block or b""), line_end)
        check_record_size(data.find(b"\n") if b"\n" in data else len(data), "a line")


def _unix(data: bytes, line_end: bytes) -> bytes:
    if b"\r" not in data:
        return data
    return data.replace(b"\r\n", b"\n").replace(line_end, b"\n")


def _fit(rows: list[list[str]], job: Job) -> tuple[int, int, int]:
    """How well a separator explains the top of a file: a header with usual names, then rows of one width."""
    header = named_header(rows, job)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    if header is not None:
        return len(rows[header]), 0, 0
    return 0, count, width


def _mended(cells: list[bytes], width: int, separator: bytes, ends_in_text: bool, job: Job) -> bytes:
    while len(cells) > width and not cells[-1].strip():
        cells.pop()
    if len(cells) > width:
        if not ends_in_text:
            job.tally.reject("with more cells than the header")
            return b""
        cells[width - 1 :] = [separator.join(cells[width - 1 :])]
    cells += [b""] * (width - len(cells))
    return separator.join(b'"%b"' % cell.replace(b'"', b'""') if cell else b"" for cell in cells) + b"\n"
