"""The formats in which events can be written, and how a file's name chooses one."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.files import whole_file
from newsburst.report.columns import events_table
from newsburst.report.jsonl import write_geojson, write_json, write_jsonl
from newsburst.report.spreadsheet import write_csv
from newsburst.report.terminal import write_table

FORMATS = ("table", "jsonl", "json", "csv", "parquet", "geojson", "html")
_SUFFIXES = {f".{name}": name for name in FORMATS[1:]} | {".txt": "table", ".ndjson": "jsonl", ".htm": "html"}


@dataclass(frozen=True)
class Output:
    path: Path | None
    """None is standard output."""
    format: str

    @classmethod
    def choose(cls, path: Path | None, format: str | None = None) -> "Output":
        path = None if path == Path("-") else path
        named = _SUFFIXES.get(path.suffix.lower()) if path else None
        if format not in (None, *FORMATS):
            raise UsageError(f"There is no format {format!r}; choose one of {', '.join(FORMATS)}.")
        if path and not (named or format):
            raise UsageError(
                f"Cannot tell the format of {path}; end its name in one of {' '.join(_SUFFIXES)}."
            )
        if named and format and named != format:
            raise UsageError(f"{path} is named like {named}, but the format is {format}; change either.")
        if not path and format in ("parquet", "html"):
            raise UsageError(f"The format {format} needs a file; use -o events.{format}.")
        return cls(path, format or named or "table")

    def write(
        self,
        windows: Iterable[Sequence[Event]],
        tz: str = "UTC",
        title: str = "Report",
        note: str | None = None,
    ) -> None:
        """Write each window as it comes, where the format allows. `title` and `note` head a report."""
        if self.path is None:
            self._stream(sys.stdout.buffer, windows, tz)
            sys.stdout.buffer.flush()
        elif self.format == "html":
            from newsburst.report.html import write_html

            write_html(self.path, (event for events in windows for event in events), title, tz=tz, note=note)
        else:
            with whole_file(self.path) as draft, draft.open("wb") as out:
                self._stream(out, windows, tz)

    def _stream(self, out: BinaryIO, windows: Iterable[Sequence[Event]], tz: str) -> None:
        if self.format in ("csv", "parquet"):
            table = events_table([e for events in windows for e in events], tz, self.format == "parquet")
            # Polars would report a closed pipe or a full disk as an error of its own.
            content = BytesIO()
            if self.format == "csv":
                write_csv(content, table.lazy(), for_excel=self.path is not None)
            else:
                table.write_parquet(content)
            out.write(content.getvalue())
        else:
            writers = {
                "table": write_table,
                "jsonl": write_jsonl,
                "json": write_json,
                "geojson": write_geojson,
            }
            writers[self.format](out, windows)
