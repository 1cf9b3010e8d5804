"""CSV and its kin. Polars parses runs of well-formed rows; a row that is not is first mended or dropped."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import polars as pl

from newsburst.sources.columns.names import names_text
from newsburst.sources.formats.sheet import HEADER_ROWS, find_header, named_header, without_empty_rows
from newsburst.sources.job import ReadJob
from newsburst.sources.limits import COLUMNS, POST_BYTES, check_record_size

_FORMATS = {b",": "CSV", b"\t": "TSV", b";": "CSV with semicolons", b"|": "CSV with bars"}
_QUOTED = rb'"[^"]*+(?:""[^"]*+)*"'
# A row that starts this close to the end of a block may go on in the next one.
_LOOKAHEAD = 2 * POST_BYTES


class _Dialect:
    def __init__(self, separator: bytes) -> None:
        self.separator = separator
        self.escaped = re.escape(separator)
        end = rb"%b*+(?=[%b\n])" % (b" " if separator == b"\t" else rb"[ \t]", self.escaped)
        self._cell = re.compile(
            rb' *+(%b)%b| *+"((?:[^"\\]++|\\.)*)"%b|[^%b\n]*+' % (_QUOTED, end, end, self.escaped)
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

    def top(self, data: bytes) -> tuple[list[list[str]], list[int]]:
        """The first rows, and the offsets around them."""
        rows: list[list[str]] = []
        starts = [0]
        while starts[-1] < len(data) and len(rows) < HEADER_ROWS:
            cells, end = self.row(data, starts[-1])
            rows.append([cell.decode(errors="replace") for cell in cells])
            starts.append(end)
        return rows, starts

    def table(self, runs: list[bytes], names: list[str]) -> pl.DataFrame:
        # Numbered at first: Polars does not unescape quotes in a header.
        header = self.separator.join(b"%d" % number for number in range(len(names))) + b"\n"
        data = b"".join([header, *runs])
        table = pl.read_csv(
            data, separator=self.separator.decode(), infer_schema=False, encoding="utf8-lossy"
        )
        table.columns = names
        if tuple(names[-2:]) == ("event_id", "story_id"):  # From --posts-out, which disarmed its formulas.
            return table.select(pl.all().str.replace(r"^'([\s\p{Cf}]*[=+\-@＝＋－＠])", "${1}"))
        return table


def delimited_tables(head: bytes, blocks: Iterator[bytes], job: ReadJob) -> Iterator[pl.LazyFrame]:
    # Old Macs end lines with CR alone, and Python on Windows often with CR CR LF.
    line_end = b"\r" if head.count(b"\r", 0, 2**16) > 2 * head.count(b"\n", 0, 2**16) else b"\r\n"
    head = _unix(head, line_end)
    dialect, names, start = _layout(head + b"\n", job)
    job.origin.format = _FORMATS[dialect.separator]
    well_formed = dialect.well_formed(len(names))
    ends_in_text = names_text(names[-1:], job.options)
    data = head[start:]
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
        if runs:
            yield without_empty_rows(dialect.table(runs, names))
        data = _unix(data[at:] + (block or b""), line_end)
        check_record_size(data.find(b"\n") if b"\n" in data else len(data), "a line")


def _unix(data: bytes, line_end: bytes) -> bytes:
    if b"\r" not in data:
        return data
    return data.replace(b"\r\n", b"\n").replace(line_end, b"\n")


def _layout(head: bytes, job: ReadJob) -> tuple[_Dialect, list[str], int]:
    """The dialect, the columns' names, and the offset of the first row of data."""
    tops = {dialect: dialect.top(head) for dialect in map(_Dialect, _FORMATS)}
    dialect = max(tops, key=lambda dialect: _fit(tops[dialect][0], job))
    rows, starts = tops[dialect]
    first, names = find_header(rows, job)
    return dialect, names, starts[first]


def _fit(rows: list[list[str]], job: ReadJob) -> tuple[int, int, int]:
    """How well a separator explains the top of a file: a header with usual names, then rows of one width."""
    header = named_header(rows, job)
    # Tabs that only pad the ends of lines separate nothing.
    widths = Counter(len(row) for row in rows if sum(bool(cell.strip()) for cell in row) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    if header is not None:
        return len(rows[header]), 0, 0
    return 0, count, width


def _mended(cells: list[bytes], width: int, separator: bytes, ends_in_text: bool, job: ReadJob) -> bytes:
    while len(cells) > width and not cells[-1].strip():
        cells.pop()
    if len(cells) > width:
        if not ends_in_text:
            job.tally.reject("with more cells than the header")
            return b""
        cells[width - 1 :] = [separator.join(cells[width - 1 :])]
    cells += [b""] * (width - len(cells))
    return separator.join(b'"%b"' % cell.replace(b'"', b'""') if cell else b"" for cell in cells) + b"\n"
