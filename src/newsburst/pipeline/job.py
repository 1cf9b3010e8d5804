"""One detection run: from its inputs to the selected events, by way of the database and `posts_out`."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from newsburst.background.table import describe
from newsburst.model.event import Event
from newsburst.model.settings import Settings
from newsburst.pipeline.batch import Checkpoint, WindowResult, detect_windows
from newsburst.pipeline.collector import Collector
from newsburst.pipeline.lead_in import LeadIn
from newsburst.pipeline.ledger import Ledger
from newsburst.pipeline.selection import Selection
from newsburst.pipeline.targets import check_targets
from newsburst.report.posts_out import LabelledPosts
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally, counted

FEW_POSTS = 50
"""A run that finds nothing blames the volume if no window had this many posts."""
_NEEDS = "A story needs two sources that report it, one report of deaths, or a burst of posts"
_NOTHING_FOUND = "--all shows any rejected candidates, and `newsburst inspect` suggests a --window."


@dataclass
class JobCounts:
    windows: int = 0
    posts: int = 0
    fullest_window: int = 0
    detected: int = 0
    selected: int = 0
    rejected: int = 0
    """Those of the selected that are rejected candidates."""


@dataclass
class Job:
    inputs: Any
    reading: ReadOptions
    settings: Settings
    selection: Selection
    db: Path | None = None
    posts_out: Path | None = None
    cluster: str | None = None
    tally: Tally = field(default_factory=Tally)
    counts: JobCounts = field(default_factory=JobCounts)
    _lead_in: LeadIn = field(default_factory=LeadIn)

    def __post_init__(self) -> None:
        self.check_outputs()

    @property
    def paths(self) -> list[Path]:
        given = self.inputs if isinstance(self.inputs, list | tuple) else [self.inputs]
        return [Path(source) for source in given if isinstance(source, str | PathLike)]

    def check_outputs(self, *outputs: Path) -> None:
        tables = (self.settings.anchors, self.settings.background, self.settings.filter)
        read = [*self.paths, *(Path(file) for file in (*tables, self.db) if file)]
        check_targets([*outputs, *filter(None, [self.posts_out])], read)
        if self.db:
            check_targets([*outputs, *filter(None, [self.posts_out]), self.db], [])

    def windows(self, collector: Collector | None = None) -> Generator[list[Event]]:
        """The selected events of each window that has posts, in time order. Stories go to `collector`."""
        ledger = Ledger(self.selection, self.settings.keep_rejected)
        with ExitStack() as stack:
            results = stack.enter_context(closing(self._stored(self.db) if self.db else self._detected()))
            if self.posts_out:
                labelled = LabelledPosts(Path(stack.enter_context(TemporaryDirectory(prefix="newsburst-"))))
            for window in results:
                self._count(window)
                shown = ledger.add(window.step)
                if self.posts_out:
                    labelled.add(window.posts, window.step.posts, shown)
                if collector:
                    collector.add(window.step)
                yield from self._passed(ledger.settled(), collector)
            self._lead_in.rename(ledger.merges())
            yield from self._passed(ledger.rest(self._lead_in.events), collector)
            if collector:
                collector.close(ledger.merges(), ledger.dropped(), self._lead_in)
            if self.posts_out:
                labelled.write(self.posts_out, ledger.merges(), ledger.dropped())

    def notices(self) -> Iterator[str]:
        """What was read and found, once the windows have all been taken."""
        counts = self.counts
        read = self.tally.summary()
        if not self.tally.posts and self.settings.only_lang:
            yield f"{read} None is in the chosen languages; `newsburst inspect` lists those that there are."
        elif not counts.windows:
            yield f"{read} None is in the chosen period; widen --since and --until."
        elif not counts.detected and counts.fullest_window < FEW_POSTS:
            yield f"{read} Found no event. {self._too_few()}"
        else:
            yield read
            if self.settings.anchors:
                yield f"The weight of names came from Wikipedia: {describe(self.settings.anchors)}."
            found = f"Found {counted(counts.detected, 'event')} in {counted(counts.windows, 'window')}"
            kept = counts.selected - counts.rejected
            yield (
                found
                + (f", of which {kept:,} selected" if self.selection else "")
                + (f"; also {counted(counts.rejected, 'rejected candidate')}" if counts.rejected else "")
                + "."
                + ("" if counts.detected or self.settings.keep_rejected else f" {_NOTHING_FOUND}")
            )

    def _too_few(self) -> str:
        needs = _NEEDS if self.settings.preset == "default" else "This preset needs a burst of posts"
        return (
            f"{needs}, and the fullest window has {counted(self.counts.fullest_window, 'post')}; give more, "
            "or a longer --window. `newsburst extract` reads single articles."
        )

    def _count(self, window: WindowResult) -> None:
        counts = self.counts
        counts.windows += 1
        counts.posts += len(window.posts)
        counts.fullest_window = max(counts.fullest_window, len(window.posts))
        counts.detected += sum(event.kept for event in window.step.events)

    def _passed(self, windows: Iterator[list[Event]], collector: Collector | None) -> Iterator[list[Event]]:
        for events in windows:
            self.counts.selected += len(events)
            self.counts.rejected += sum(not event.kept for event in events)
            if collector:
                collector.add_events(events)
            yield events

    def _detected(self, checkpoint: Checkpoint | None = None) -> Generator[WindowResult]:
        # The database gets every candidate, selected or not: its page has filters of its own.
        settings = replace(self.settings, keep_rejected=True) if self.db else self.settings
        batches = read_posts(self.inputs, self.reading, self.tally)
        for window in detect_windows(batches, settings, self.tally, self.cluster, checkpoint):
            if window.is_early:
                self._lead_in.add(window.step)
            else:
                yield window

    def _stored(self, db: Path) -> Generator[WindowResult]:
        from newsburst.pipeline.stored import stored_windows

        only_paths = len(self.paths) == (len(self.inputs) if isinstance(self.inputs, list | tuple) else 1)
        return stored_windows(
            db, self.paths, only_paths, self.settings, self.reading, self._detected, self._lead_in
        )
