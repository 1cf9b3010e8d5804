"""Running a detection job for a command: progress, outputs and the closing notices."""

import logging
import os
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

from newsburst.cli.progress import ProgressBar
from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.pipeline.job import Job
from newsburst.report.formats import Output
from newsburst.report.jsonl import coordinates
from newsburst.sources.tally import counted

log = logging.getLogger("newsburst")


def choose_outputs(paths: Sequence[Path] | None, format: str | None) -> list[Output]:
    outputs = [Output.choose(path, format) for path in paths or [Path("-")]]
    if sum(output.path is None for output in outputs) > 1:
        raise UsageError("Standard output is named twice; give -o - once.")
    return outputs


def run(job: Job, outputs: Sequence[Output], title: str, note: str | None = None) -> None:
    job.check_outputs(*(output.path for output in outputs if output.path))
    first, *others = sorted(outputs, key=lambda output: output.path is not None)
    gathered: list[list[Event]] = []
    mapped = 0

    def passing(windows: Iterator[list[Event]]) -> Generator[list[Event]]:
        nonlocal mapped
        for events in windows:
            mapped += sum(coordinates(event) is not None for event in events)
            if others:
                gathered.append(events)
            with bar.hidden() if events and on_screen else nullcontext():
                yield events
        if on_screen:
            bar.close()

    on_screen = first.path is None and sys.stdout.isatty()
    with closing(job.windows()) as windows, ProgressBar(lambda: _status(job)) as bar:
        with closing(passing(windows)) as passed:
            try:
                first.write(passed, job.settings.tz, title, note)
            except BrokenPipeError:
                # The reader, such as `head`, has what it wanted. Files that were asked for are still owed.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                if not (others or job.db or job.posts_out):
                    return
                deque(passed, maxlen=0)
        for output in others:
            output.write(gathered, job.settings.tz, title, note)

    for notice in job.notices():
        log.info("%s", notice)
    for output in outputs if job.counts.selected else ():
        if output.format == "geojson":
            where = output.path or "standard output"
            log.info("Wrote the %s with coordinates to %s.", counted(mapped, "event"), where)
        elif output.path:
            log.info("Wrote %s.", output.path)


def _status(job: Job) -> tuple[str, float | None]:
    tally, counts = job.tally, job.counts
    if not counts.windows:
        share = tally.bytes_done / tally.bytes_total if tally.bytes_total and tally.rows else None
        return f"Reading: {tally.rows:,} rows", share
    # How many of the posts lie in a chosen period is not known beforehand.
    share = None if job.settings.since or job.settings.until else counts.posts / max(1, tally.posts)
    return f"Detecting: {counted(counts.detected, 'event')} in {counts.posts:,} posts", share
