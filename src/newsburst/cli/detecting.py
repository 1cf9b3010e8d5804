"""Running a detection job for a command: progress, outputs and the closing notices."""

import logging
import os
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

from newsburst.cli.progress import ProgressBar
from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.pipeline.collector import Collector
from newsburst.pipeline.job import Job
from newsburst.report.formats import Output
from newsburst.report.jsonl import has_coordinates
from newsburst.report.story_set import LazyStories, StorySet
from newsburst.sources.tally import counted

UNITS = ("event", "story")

log = logging.getLogger("newsburst")


def choose_outputs(paths: Sequence[Path] | None, format: str | None) -> list[Output]:
    outputs = [Output.choose(path, format) for path in paths or [Path("-")]]
    if sum(output.path is None for output in outputs) > 1:
        raise UsageError("Standard output is named twice; give -o - once.")
    return outputs


def run(job: Job, outputs: Sequence[Output], by: str, title: str, note: str | None = None) -> None:
    if by not in UNITS:
        raise UsageError(f"Cannot give results by {by!r}; choose --by {' or --by '.join(UNITS)}.")
    job.check_outputs(*(output.path for output in outputs if output.path))
    ordered = sorted(outputs, key=lambda output: output.path is not None)
    of_stories = [output for output in ordered if by == "story" or output.needs_stories]
    of_events = [output for output in ordered if output not in of_stories]
    collector = Collector(job.settings) if of_stories else None
    gathered: list[list[Event]] = []
    mapped = 0

    def passing(windows: Iterator[list[Event]]) -> Generator[list[Event]]:
        nonlocal mapped
        on_screen = bool(of_events) and of_events[0].path is None and sys.stdout.isatty()
        for events in windows:
            mapped += sum(map(has_coordinates, events))
            if collector or len(of_events) > 1:
                gathered.append(events)
            with bar.hidden() if events and on_screen else nullcontext():
                yield events
        if on_screen:
            bar.close()

    def write(output: Output, content: StorySet | Iterable[list[Event]]) -> bool:
        """Gives whether there is reason to go on."""
        try:
            output.write(content, job.settings.tz, title, note)
        except BrokenPipeError:
            # The reader, such as `head`, has what it wanted. Files that were asked for are still owed.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return bool(len(outputs) > 1 or job.db or job.posts_out)
        return True

    with closing(job.windows(collector)) as windows, ProgressBar(lambda: _status(job)) as bar:
        with closing(passing(windows)) as passed:
            if of_events and not write(of_events[0], passed):
                return
            deque(passed, maxlen=0)
        for output in of_events[1:]:
            write(output, gathered)
        stories: Sequence[Story] = LazyStories(list(collector.ranks), collector.story) if collector else []
        if any(output.format != "md" for output in of_stories):
            stories = stories[:]
    if collector:
        rejected = [event for events in gathered for event in events if not event.kept]
        if not all(write(output, collector.story_set(stories, rejected)) for output in of_stories):
            return

    for notice in job.notices():
        log.info("%s", notice)
    if by == "story" and stories:
        # A story may go on in the period without an event.
        log.info(
            "The period has %s." if job.settings.since else "They make %s.", counted(len(stories), "story")
        )
    for output in outputs if job.counts.selected or stories else ():
        if output.format == "geojson":
            mapped = sum(map(has_coordinates, stories)) if by == "story" else mapped
            where = output.path or "standard output"
            log.info("Wrote the %s with coordinates to %s.", counted(mapped, by), where)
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
