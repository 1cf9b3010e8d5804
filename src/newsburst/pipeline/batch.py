"""A whole run: posts through the stages, window by window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice

import polars as pl
from msgspec import Struct, field

from newsburst.detection.presets import Detector, detector_for
from newsburst.detection.scene import Scene
from newsburst.model.settings import Settings
from newsburst.pipeline.scenes import lead_in, posts_in, scenes
from newsburst.pipeline.slices import Slice, slices
from newsburst.pipeline.workers import open_workers, paired
from newsburst.sources.tally import Tally
from newsburst.stories.measuring.wording import wording_of
from newsburst.stories.step import Step, empty_step
from newsburst.stories.tracking.policy import Findings, Policy
from newsburst.stories.tracking.tracker import Tracker


@dataclass(frozen=True)
class WindowResult:
    start: datetime
    end: datetime
    posts: pl.DataFrame
    step: Step
    done_before: bool = False
    """The checkpoint is past this window, so its step is empty."""


class Checkpoint(Struct):
    """All that a run needs, besides its input, to carry on."""

    windows: int = 0
    tracker: Tracker = field(default_factory=Tracker)


def detect_windows(
    batches: Iterable[pl.DataFrame],
    settings: Settings,
    tally: Tally,
    cluster: str | None = None,
    checkpoint: Checkpoint | None = None,
    lists_posts: bool = True,
) -> Iterator[WindowResult]:
    """The events of each window that holds a post, in time order. `checkpoint` moves along with them."""
    detector, checkpoint = detector_for(settings), checkpoint or Checkpoint()
    policy = Policy(
        settings.frames,
        settings.preset == "default",
        keep_rejected=settings.keep_rejected,
        lists_posts=lists_posts,
    )

    def is_wanted(part: Slice) -> bool:
        return not settings.since or part.posts["time"][0] >= settings.since

    def wanted(windows: Iterable[tuple[Slice, Scene]]) -> Iterator[tuple[Slice, Scene]]:
        for part, scene in windows:
            if is_wanted(part):
                yield part, scene
            else:
                checkpoint.windows += 1

    def find(windows: Iterable[tuple[Slice, Scene]]) -> Iterator[Findings]:
        return workers.map(find_in, (scene for _, scene in windows), detector, posts=posts_in)

    with open_workers(cluster) as workers:
        parts = slices(batches, settings, tally)
        windows = paired(parts, lambda parts: scenes(parts, settings, detector.segmented, workers))
        # Of the windows that are done, only the last few are counted again, for the background.
        recounted = min(checkpoint.windows, lead_in(detector.segmented))
        skipped = islice(parts, checkpoint.windows - recounted)
        for part in filter(is_wanted, chain(skipped, (part for part, _ in islice(windows, recounted)))):
            yield WindowResult(*part, empty_step(part.posts), done_before=True)
        for (part, _), findings in paired(wanted(windows), find):
            step = checkpoint.tracker.step(findings, policy)
            checkpoint.windows += 1
            yield WindowResult(*part, step)


def find_in(scene: Scene, detector: Detector) -> Findings:
    return Findings(scene, detector(scene), wording_of(scene))
