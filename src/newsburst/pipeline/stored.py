"""A run that saves each window in a database, and carries on where it was cut short."""

import logging
import secrets
from collections.abc import Callable, Generator, Iterable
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
from newsburst.store.telling import retell
from newsburst.stories.tracking.tracker import TRACKER_VERSION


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
        try:
            for window in detect(checkpoint):
                if window.done_before:
                    step = window_step(store, run, window.start, window.end, unwritten, step)
                    yield replace(window, step=step)
                    continue
                with store.transaction():
                    if not run.done_until:
                        succession.begin(lead_in.posts)
                    step = succession.save(window.step, window.posts, window.end.timestamp())
                    run.advance(window.end, json.encode(checkpoint))
                yield replace(window, step=step)
            with store.transaction():
                if run.done_until:
                    lead_in.rename(succession.story_ids())
                    succession.finish()
                run.finish()
            # Told window by window, a story would be told again for each day of its life.
            retell(store)
        finally:
            forget_if_empty(store, run)
            if notice := succession.notice():
                log.info("%s", notice)


def _fingerprint(paths: list[Path], editions: list[str], db: Path) -> str:
    """Changes when any input does. A pipe may bring anything, so it gets a new one each time."""
    if not all(str(path) != "-" and (path.is_file() or path.is_dir()) for path in paths):
        return secrets.token_hex(8)
    inside = [file for path in paths for file in path.rglob("[!.]*")]
    # The database and its companions may lie in a folder of inputs.
    files = [*paths, *(file for file in inside if not file.name.startswith(db.name))]
    stamps = sorted((str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file())
    return blake2b(repr([stamps, editions]).encode(), digest_size=8).hexdigest()
