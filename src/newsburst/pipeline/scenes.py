"""Each window with its background. Only the running sums are sequential; workers do the rest."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from newsburst.background.anchors import open_anchors
from newsburst.background.counts import SHARE, SOURCES, Counts, Past
from newsburst.background.rolling import MEMORY, with_past
from newsburst.background.saved import SavedBackground, open_background, without
from newsburst.detection.paper.segment import segment, segment_counts
from newsburst.detection.scene import Scene
from newsburst.detection.window import Window, count_window
from newsburst.kernels import Hashes
from newsburst.model.settings import Settings
from newsburst.pipeline.slices import Slice
from newsburst.pipeline.workers import Workers

Item = TypeVar("Item")


class _Counted(NamedTuple, Generic[Item]):
    item: Item
    own: Counts
    saved: Counts | None


def scenes(parts: Iterable[Slice], settings: Settings, segmented: bool, workers: Workers) -> Iterator[Scene]:
    """Opens the tables at once, so that a wrong one is refused before any post is read."""
    counted = counted_scenes(parts, settings, segmented, workers)
    if not segmented:
        return counted
    saved = open_background(settings.background) if settings.background else None
    if saved and saved.contents.window != settings.window:
        logging.getLogger("newsburst").warning(
            "The background was counted with another --window, so segment history comes from the input alone."
        )
        saved = None
    histories = _with_past(workers.map(_segment, counted, saved), SHARE, borrow=not saved)
    return (replace(scene, history=history) for scene, history in histories)


def counted_scenes(
    parts: Iterable[Slice], settings: Settings, borrow: bool, workers: Workers
) -> Iterator[Scene]:
    """Scenes without segments. With a saved background, no window needs to borrow from later ones."""
    anchors = open_anchors(settings.anchors) if settings.anchors else None
    saved = open_background(settings.background) if settings.background else None
    windows = _with_past(workers.map(_count, parts, settings.lang, saved), SOURCES, borrow and not saved)
    return (Scene(window, past, anchors) for window, past in windows)


def lead_in(segmented: bool) -> int:
    """How many earlier windows a scene depends on. Those in its history have a past of their own."""
    return MEMORY * (1 + segmented)


def _with_past(windows: Iterable[_Counted[Item]], column: int, borrow: bool) -> Iterator[tuple[Item, Past]]:
    for window, past in with_past(windows, lambda counted: counted.own, column, borrow):
        if more := window.saved:
            whole = Counts(more.keys, past.whole.values + more.values, past.whole.totals + more.totals)
            past = past._replace(whole=whole)
        yield window.item, past


def _count(part: Slice, lang: str | None, saved: SavedBackground | None) -> _Counted[Window]:
    window = count_window(*part, lang)
    return _Counted(
        window, window.counts, _others(saved, saved.phrases, window, window.counts) if saved else None
    )


def _segment(scene: Scene, saved: SavedBackground | None) -> _Counted[Scene]:
    scene = segment(scene)
    own = segment_counts(scene)
    return _Counted(scene, own, _others(saved, saved.history, scene.window, own) if saved else None)


def _others(
    saved: SavedBackground, look_up: Callable[[Hashes], Counts], window: Window, own: Counts
) -> Counts:
    """The saved counts, apart from the window's own."""
    keys, values, totals = window.counts
    words = len(window.is_content)
    found = look_up(own.keys)
    return (
        without(found, own)
        if saved.holds(window.times, Counts(keys[:words], values[:words], totals))
        else found
    )
