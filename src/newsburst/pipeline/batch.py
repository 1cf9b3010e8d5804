"""A whole run: posts through the stages, window by window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

import polars as pl

from newsburst.background.anchors import open_anchors
from newsburst.background.counts import SHARE, SOURCES
from newsburst.background.rolling import with_past
from newsburst.detection.describe import Finding
from newsburst.detection.paper.segment import segment, segment_counts
from newsburst.detection.presets import Detector, detector_for
from newsburst.detection.scene import Scene
from newsburst.detection.window import Window, count_window
from newsburst.model.event import Event
from newsburst.model.settings import Settings
from newsburst.pipeline.slices import Slice, slices
from newsburst.pipeline.workers import Workers, open_workers
from newsburst.sources.tally import Tally
from newsburst.stories.linking import Linker


@dataclass(frozen=True)
class WindowResult:
    start: datetime
    end: datetime
    posts: pl.DataFrame
    events: list[Event]


def detect_windows(
    batches: Iterable[pl.DataFrame], settings: Settings, tally: Tally, cluster: str | None = None
) -> Iterator[WindowResult]:
    """The events of each window that holds a post, in time order."""
    detector, linker = detector_for(settings), Linker()
    with open_workers(cluster) as workers:
        wanted = (
            scene
            for scene in scenes(slices(batches, settings, tally), settings, detector.segmented, workers)
            if not settings.since or scene.window.posts["time"][0] >= settings.since
        )
        for part, findings in workers.map(_find, wanted, detector):
            yield WindowResult(*part, linker.link(findings))


def scenes(parts: Iterable[Slice], settings: Settings, segmented: bool, workers: Workers) -> Iterator[Scene]:
    """Each window with its background. Workers count and segment; only the sums in between are sequential."""
    anchors = open_anchors(settings.anchors) if settings.anchors else None
    windows = workers.map(_count, parts, settings.lang)
    counted = (
        Scene(window, past, anchors) for window, past in with_past(windows, lambda w: w.counts, SOURCES)
    )
    if not segmented:
        return counted
    histories = with_past(workers.map(segment, counted), segment_counts, SHARE)
    return (replace(scene, history=history) for scene, history in histories)


def _count(part: Slice, lang: str | None) -> Window:
    return count_window(*part, lang)


def _find(scene: Scene, detector: Detector) -> tuple[Slice, list[Finding]]:
    return Slice(scene.window.start, scene.window.end, scene.window.posts), detector(scene)
