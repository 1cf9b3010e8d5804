"""The formats in which events and stories can be written, and how a file's name chooses one."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import polars as pl

from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.files import whole_file
from newsburst.model.story import Story
from newsburst.report.briefing import write_briefing
from newsburst.report.columns import table_of
from newsburst.report.jsonl import write_geojson, write_json, write_jsonl
from newsburst.report.spreadsheet import write_csv
from newsburst.report.story_set import StorySet
from newsburst.report.terminal import write_story_table, write_table

FORMATS = ("table", "jsonl", "json", "csv", "parquet", "geojson", "html", "md")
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
            raise unknown_ending(path, _SUFFIXES)
        if named and format and named != format:
            raise UsageError(f"{path} is named like {named}, but the format is {format}; change either.")
        if not path and format in ("parquet", "html"):
            raise UsageError(f"The format {format} needs a file; use -o events.{format}.")
        return cls(path, format or named or "table")

    @property
    def needs_stories(self) -> bool:
        """Whether it holds stories even where events were asked for."""
        return self.format in ("html", "md")

    def write(
        self,
        content: StorySet | Iterable[Sequence[Event]],
        tz: str = "UTC",
        title: str = "Report",
        note: str | None = None,
    ) -> None:
        """Stories, or each window's events as they come. `title` and `note` head a report or a briefing."""
        with opened_output(self.path) as out:
            if not isinstance(content, StorySet):
                if self.format == "table":
                    write_table(out, content)
                else:
                    self._write_records(out, Event, content, tz)
            elif self.format == "html":
                from newsburst.report.html import report_page

                out.write(report_page(content, title, tz, note).encode())
            elif self.format == "md":
                write_briefing(out, content, title, note)
            elif self.format == "table":
                write_story_table(out, content)
            else:
                self._write_records(out, Story, [content.stories], tz)

    def _write_records(
        self, out: BinaryIO, kind: type[Event | Story], groups: Iterable[Sequence[Event | Story]], tz: str
    ) -> None:
        if self.format in ("csv", "parquet"):
            table = table_of(kind, [item for items in groups for item in items], tz, self.format == "parquet")
            write_cells(out, table, self.format, for_excel=self.path is not None)
        else:
            {"jsonl": write_jsonl, "json": write_json, "geojson": write_geojson}[self.format](out, groups)


def unknown_ending(path: Path, suffixes: Iterable[str]) -> UsageError:
    return UsageError(f"Cannot tell the format of {path}; end its name in one of {' '.join(suffixes)}.")


@contextmanager
def opened_output(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with whole_file(path) as draft, draft.open("wb") as out:
            yield out


def write_cells(out: BinaryIO, table: pl.DataFrame, format: str, for_excel: bool) -> None:
    # Polars would report a closed pipe or a full disk as an error of its own.
    content = BytesIO()
    if format == "parquet":
        table.write_parquet(content)
    else:
        write_csv(content, table.lazy(), for_excel, separator="," if format == "csv" else "\t")
    out.write(content.getvalue())
