"""A whole run: posts through the stages, window by window."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

import polars as pl
from msgspec import Struct, field

from newsburst.detection.describe import Finding
from newsburst.detection.presets import Detector, detector_for
from newsburst.detection.scene import Scene
from newsburst.model.event import Event
from newsburst.model.settings import Settings
from newsburst.pipeline.scenes import lead_in, scenes
from newsburst.pipeline.slices import Slice, slices
from newsburst.pipeline.workers import open_workers
from newsburst.sources.tally import Tally
from newsburst.stories.framing import link_and_frame
from newsburst.stories.linking import Linker


@dataclass(frozen=True)
class WindowResult:
    start: datetime
    end: datetime
    posts: pl.DataFrame
    events: list[Event]
    done_before: bool = False
    """The checkpoint is past this window, so its events were not looked for."""


class Checkpoint(Struct):
    """All that a run needs, besides its input, to carry on."""

    windows: int = 0
    linker: Linker = field(default_factory=Linker)


def detect_windows(
    batches: Iterable[pl.DataFrame],
    settings: Settings,
    tally: Tally,
    cluster: str | None = None,
    checkpoint: Checkpoint | None = None,
) -> Iterator[WindowResult]:
    """The events of each window that holds a post, in time order. `checkpoint` moves along with them."""
    detector, checkpoint = detector_for(settings), checkpoint or Checkpoint()
    linker, waiting = checkpoint.linker, deque[Slice]()

    def is_wanted(part: Slice) -> bool:
        return not settings.since or part.posts["time"][0] >= settings.since

    def wanted(found: Iterable[Scene]) -> Iterator[Scene]:
        for scene in found:
            if is_wanted(part := _slice_of(scene)):
                waiting.append(part)
                yield scene
            else:
                checkpoint.windows += 1

    with open_workers(cluster) as workers:
        parts = slices(batches, settings, tally)
        found = scenes(parts, settings, detector.segmented, workers)
        # Of the windows that are done, only the last few are counted again, for the background.
        recounted = min(checkpoint.windows, lead_in(detector.segmented))
        for done in (islice(parts, checkpoint.windows - recounted), map(_slice_of, islice(found, recounted))):
            yield from (WindowResult(*part, [], done_before=True) for part in done if is_wanted(part))
        for findings in workers.map(_find, wanted(found), detector):
            part = waiting.popleft()
            events = (
                link_and_frame(linker, findings, part.posts) if settings.frames else linker.link(findings)
            )
            checkpoint.windows += 1
            yield WindowResult(*part, events)


def _slice_of(scene: Scene) -> Slice:
    return Slice(scene.window.start, scene.window.end, scene.window.posts)


def _find(scene: Scene, detector: Detector) -> list[Finding]:
    return detector(scene)
