"""Candidates together with their labels, in a pair of files or in a database."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from newsburst.evaluation.lines import EVENTS, read_lines
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.model.event import Event
from newsburst.report.jsonl import json_line
from newsburst.store import labels as stored
from newsburst.store.database import Store
from newsburst.store.events import get_event
from newsburst.store.labels import Label

VERSION = 1
LABELS = "a label; give what `newsburst label` writes, or a database with --db"


class _Line(msgspec.Struct, omit_defaults=True):
    """A label file only grows. The last line about a candidate counts, and one without a verdict undoes."""

    newsburst_labels: int
    event_id: str
    labelled_at: datetime
    news: bool | None = None
    window_start: datetime | None = None
    segments: list[str] = []
    features: dict[str, float] = {}


def read_label_files(paths: Sequence[Path]) -> list[Label]:
    latest = {}
    for path in paths:
        for line in read_lines(path, _Line, LABELS):
            if line.newsburst_labels > VERSION:
                raise NewsburstError(f"{path} was written by a newer newsburst; upgrade to read it.")
            latest[line.event_id] = line
    return [
        Label(line.event_id, line.news, line.features, line.segments, line.window_start, line.labelled_at)
        for line in latest.values()
        if line.news is not None and line.window_start
    ]


class FileSheet:
    def __init__(self, candidates: Path, labels: Path | None) -> None:
        if labels is None and str(candidates) == "-":
            raise UsageError("Candidates from standard input need --labels FILE.")
        self._events = {event.id: event for event in read_lines(candidates, Event, EVENTS + ", or use --db")}
        self.path = labels or candidates.with_suffix(".labels.jsonl")
        self.kept = {event.id: event.kept for event in self._events.values()}

    def event(self, event_id: str) -> Event | None:
        return self._events[event_id]

    def labels(self) -> list[Label]:
        return read_label_files([self.path]) if self.path.exists() else []

    def answer(self, event: Event, news: bool | None) -> None:
        about = () if news is None else (news, event.window_start, event.segments, event.why.features)
        line = json_line(_Line(VERSION, event.id, datetime.now(UTC), *about))
        with self.path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            # An editor may have dropped the last line break.
            line = line if file.read(1) in (b"", b"\n") else b"\n" + line
            if file.write(line) != len(line):
                file.truncate(size)
                raise NewsburstError(f"The disk is full; the earlier answers are safe in {self.path}.")
            os.fsync(file.fileno())


class StoreSheet:
    def __init__(self, store: Store) -> None:
        self._store, self.path = store, store.path
        with store.transaction(write=False) as sql:
            rows = sql.execute("SELECT id, json_extract(body, '$.kept') FROM events")
            self.kept = {event_id: bool(kept) for event_id, kept in rows}

    def event(self, event_id: str) -> Event | None:
        """None if a running detector has dropped it since."""
        return get_event(self._store, event_id)

    def labels(self) -> list[Label]:
        return stored.read_labels(self._store)

    def answer(self, event: Event, news: bool | None) -> None:
        if news is None:
            stored.remove_label(self._store, event.id)
        else:
            stored.save_label(self._store, event, news)


Sheet = FileSheet | StoreSheet


@contextmanager
def open_sheet(candidates: Path | None, labels: Path | None, db: Path | None) -> Iterator[Sheet]:
    """Without candidates from a file, those of the database, which holds its own labels."""
    if candidates and db:
        raise UsageError("Give a file of candidates or --db, not both.")
    if labels and not candidates:
        raise UsageError("--labels goes with a file of candidates; a database holds its own labels.")
    if candidates:
        yield FileSheet(candidates, labels)
    else:
        with Store(db, create=False) as store:
            yield StoreSheet(store)
