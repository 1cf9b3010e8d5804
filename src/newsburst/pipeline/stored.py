"""A run that saves each window in a database, and carries on where it was cut short."""

import logging
import secrets
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from hashlib import blake2b
from pathlib import Path

from msgspec import json

from newsburst.background.table import describe, edition
from newsburst.model.settings import Settings
from newsburst.pipeline.batch import Checkpoint, WindowResult
from newsburst.pipeline.lead_in import LeadIn
from newsburst.sources.options import ReadOptions
from newsburst.store.database import Store
from newsburst.store.resuming import forget_if_empty, window_step
from newsburst.store.runs import Run
from newsburst.store.succession import DETECT, Succession
from newsburst.store.telling import leave_brief_stories, retell
from newsburst.stories.tracking.tracker import TRACKER_VERSION

# A commit writes the tracker and many pages of each index, which costs more than a small window does.
SECONDS_BETWEEN_SAVES = 0.5


def stored_windows(
    db: Path,
    paths: list[Path],
    only_paths: bool,
    settings: Settings,
    reading: ReadOptions,
    detect: Callable[[Checkpoint], Iterable[WindowResult]],
    lead_in: LeadIn,
) -> Generator[WindowResult]:
    """Every window, those of the earlier attempt too, so that outputs are whole.

    The stories of `lead_in` are not stored, but get the ids under which they go on.
    """
    tables = {kind: at for kind in ("anchors", "background") if (at := getattr(settings, kind))}
    record = vars(settings) | asdict(reading) | {kind: describe(at) for kind, at in tables.items()}
    # Nothing tells whether a function does what it did last time, so each run of one is another method.
    record["stage"] = None if settings.stage is None else secrets.token_hex(8)
    files = [*paths, *map(Path, filter(None, [settings.filter]))]
    editions = [edition(at, kind) for kind, at in tables.items()]
    record["edition"] = _fingerprint(files, editions, db) if only_paths else secrets.token_hex(8)
    record["tracker"] = TRACKER_VERSION
    with Store(db, detector=True) as store:
        run = Run(store, "detect", [str(path.resolve()) for path in paths], record)
        checkpoint = json.decode(run.state, type=Checkpoint) if run.state else Checkpoint()
        succession, log = Succession(store, DETECT, run.id), logging.getLogger("newsburst")
        unwritten, step = succession.unwritten(), None
        if run.done_until:
            log.info("Resuming from %s.", run.done_until.isoformat())

        def save(windows: list[WindowResult], state: bytes) -> list[WindowResult]:
            with store.transaction():
                if not run.done_until:
                    succession.begin(lead_in.posts)
                saved = [
                    replace(one, step=succession.save(one.step, one.posts, one.end.timestamp()))
                    for one in windows
                ]
                run.advance(windows[-1].end, state)
            return saved

        try:
            # SQLite needs no interpreter, so one bunch is written while the next is found.
            with ThreadPoolExecutor(1) as writer:
                saving = None
                for windows in _in_bunches(detect(checkpoint)):
                    if (last := windows[-1]).done_before:
                        step = window_step(store, run, last.start, last.end, unwritten, step)
                        yield replace(last, step=step)
                        continue
                    yield from saving.result() if saving else ()
                    saving = writer.submit(save, windows, json.encode(checkpoint))
                yield from saving.result() if saving else ()
            with store.transaction():
                if run.done_until:
                    lead_in.rename(succession.story_ids())
                    succession.finish()
                run.finish()
            # Told window by window, a story would be told again for each day of its life.
            leave_brief_stories(store)
            retell(store)
        finally:
            forget_if_empty(store, run)
            if notice := succession.notice():
                log.info("%s", notice)


def _in_bunches(windows: Iterable[WindowResult]) -> Iterator[list[WindowResult]]:
    """Never reads ahead, so the checkpoint is that of a bunch's last window. One done before comes alone."""
    bunch, since = [], time.monotonic()
    for window in windows:
        bunch.append(window)
        if window.done_before or time.monotonic() - since >= SECONDS_BETWEEN_SAVES:
            yield bunch
            bunch, since = [], time.monotonic()
    if bunch:
        yield bunch


def _fingerprint(paths: list[Path], editions: list[str], db: Path) -> str:
    """Changes when any input does. A pipe may bring anything, so it gets a new one each time."""
    if not all(str(path) != "-" and (path.is_file() or path.is_dir()) for path in paths):
        return secrets.token_hex(8)
    inside = [file for path in paths for file in path.rglob("[!.]*")]
    # The database and its companions may lie in a folder of inputs.
    files = [*paths, *(file for file in inside if not file.name.startswith(db.name))]
    stamps = sorted((str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file())
    return blake2b(repr([stamps, editions]).encode(), digest_size=8).hexdigest()
