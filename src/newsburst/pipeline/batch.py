"""A whole run: posts through the stages, window by window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice

import polars as pl
from msgspec import Struct, field

from newsburst.detection.context import WindowContext
from newsburst.detection.presets import Detector, detector_for
from newsburst.model.settings import Settings
from newsburst.pipeline.contexts import contexts, posts_in, windows_needed
from newsburst.pipeline.slices import Slice, slices
from newsburst.pipeline.witnesses import Witnesses
from newsburst.pipeline.workers import open_workers, paired
from newsburst.sources.tally import Tally
from newsburst.stories.ranking import by_severity
from newsburst.stories.step import Step, empty_step
from newsburst.stories.tracking.findings import Findings, findings_of
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.tracker import Tracker


@dataclass(frozen=True)
class WindowResult:
    start: datetime
    end: datetime
    posts: pl.DataFrame
    step: Step
    done_before: bool = False
    """The checkpoint is past this window, so its step is empty."""
    is_early: bool = False
    """It lies before `since`, and only begins the stories."""


class Checkpoint(Struct):
    """All that a run needs, besides its input, to carry on."""

    windows: int = 0
    early: int = 0
    """Those of the windows that lie before `since`."""
    tracker: Tracker = field(default_factory=Tracker)
    witnesses: Witnesses = field(default_factory=Witnesses)


def detect_windows(
    batches: Iterable[pl.DataFrame],
    settings: Settings,
    tally: Tally,
    cluster: str | None = None,
    checkpoint: Checkpoint | None = None,
) -> Iterator[WindowResult]:
    """The events of each window that holds a post, in time order. `checkpoint` moves along with them."""
    detector, checkpoint = detector_for(settings), checkpoint or Checkpoint()
    policy = Policy(settings.frames, settings.preset == "default", keep_rejected=settings.keep_rejected)

    def tracked(windows: Iterable[tuple[Slice, WindowContext]], state: Checkpoint) -> Iterator[WindowResult]:
        for (part, _), findings in paired(windows, find):
            step = state.tracker.step(findings, policy)
            step = state.witnesses.marked(step, {track.id for track in state.tracker.tracks})
            if policy.reshapes:  # A paper's preset keeps the paper's order.
                step = step._replace(events=by_severity(step.events))
            is_early = bool(settings.since and part.posts["time"][0] < settings.since)
            state.windows += 1
            state.early += is_early
            yield WindowResult(*part, step, is_early=is_early)

    def find(windows: Iterable[tuple[Slice, WindowContext]]) -> Iterator[Findings]:
        return workers.map(find_in, (context for _, context in windows), detector, policy, posts=posts_in)

    with open_workers(cluster) as workers:
        parts = slices(batches, settings, tally)
        windows = paired(parts, lambda parts: contexts(parts, settings, detector.segmented, workers))
        # Early windows are stored nowhere, so a run that carries on has to follow them again.
        yield from tracked(islice(windows, checkpoint.early), Checkpoint())
        # Without those, only the last few windows that are done need be counted again, for the background.
        done = checkpoint.windows - checkpoint.early
        recounted = done if checkpoint.early else min(done, windows_needed(detector.segmented))
        for part in chain(islice(parts, done - recounted), (part for part, _ in islice(windows, recounted))):
            yield WindowResult(*part, empty_step(part.posts), done_before=True)
        yield from tracked(windows, checkpoint)


def find_in(context: WindowContext, detector: Detector, policy: Policy) -> Findings:
    return findings_of(context, detector.run(context), policy)
