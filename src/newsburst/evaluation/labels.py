"""Candidates together with their labels, in a pair of files or in a database."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from filelock import FileLock

from newsburst.evaluation.lines import EVENTS, decode_lines, lines_of, read_lines
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.model.event import Event
from newsburst.model.files import whole_file
from newsburst.report.jsonl import json_line
from newsburst.store import labels as stored
from newsburst.store.database import Store
from newsburst.store.events import get_event
from newsburst.store.labels import Label

VERSION = 1
LABELS = "a label; give what `newsburst label` writes, or a database with --db"


class _Versioned(msgspec.Struct):
    newsburst_labels: int


def read_label_file(path: Path) -> list[Label]:
    lines = list(lines_of(path))  # A pipe can be read only once.
    if any(line.newsburst_labels > VERSION for line in decode_lines(lines, path, _Versioned, LABELS)):
        raise NewsburstError(f"{path} was written by a newer newsburst; upgrade to read it.")
    return decode_lines(lines, path, Label, LABELS)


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
        given = read_label_file(self.path) if self.path.exists() else []
        return list({label.event_id: label for label in given}.values())

    def answer(self, event: Event, news: bool | None) -> None:
        """None takes an answer back. The file is read again, because another window may be labelling too."""
        lock = self.path.with_name(f".{self.path.name}.lock")
        with FileLock(lock), whole_file(self.path) as draft:
            labels = [label for label in self.labels() if label.event_id != event.id]
            if news is not None:
                now = datetime.now(UTC)
                labels.append(
                    Label(event.id, news, event.why.features, event.segments, event.window_start, now)
                )
            records = ({"newsburst_labels": VERSION} | msgspec.structs.asdict(label) for label in labels)
            draft.write_bytes(b"".join(map(json_line, records)))
        with suppress(OSError):
            lock.unlink()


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
