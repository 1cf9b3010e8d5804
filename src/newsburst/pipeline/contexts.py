"""Each window with its background. Only the running sums are sequential; workers do the rest."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from newsburst.background.anchors import open_anchors
from newsburst.background.counts import SHARE, SOURCES, Counts, Past
from newsburst.background.rolling import MEMORY, with_past
from newsburst.background.saved import SavedBackground, open_background, without
from newsburst.detection.context import WindowContext
from newsburst.detection.paper.segment import segment, segment_counts
from newsburst.detection.window import Window, count_window
from newsburst.kernels import Hashes, Ints
from newsburst.model.settings import Settings
from newsburst.pipeline.slices import Slice
from newsburst.pipeline.workers import Workers, paired

Item = TypeVar("Item")


class _Counted(NamedTuple):
    own: Counts
    saved: Counts | None


def contexts(
    parts: Iterable[Slice], settings: Settings, segmented: bool, workers: Workers
) -> Iterator[WindowContext]:
    """Opens the tables at once, so that a wrong one is refused before any post is read.

    On a cluster the windows stay with the workers, so only a task can look inside a context.
    """
    anchors = open_anchors(settings.anchors) if settings.anchors else None
    saved = open_background(settings.background) if settings.background else None
    windows = workers.map_keeping(_count, parts, settings.lang, saved, posts=lambda part: len(part.posts))
    pasts = _with_past(windows, SOURCES, borrow=segmented and not saved)
    counted = (WindowContext(window, past, anchors) for window, past in pasts)
    if not segmented:
        return counted
    if saved and saved.contents.window != settings.window:
        logging.getLogger("newsburst").warning(
            "The background was counted with another --window, so segment history comes from the input alone."
        )
        saved = None

    def histories(found: Iterable[WindowContext]) -> Iterator[tuple[Ints, Past]]:
        return _with_past(workers.map_keeping(_segment, found, saved, posts=posts_in), SHARE, not saved)

    return (
        replace(context, segments=segments, history=history)
        for context, (segments, history) in paired(counted, histories)
    )


def posts_in(context: WindowContext) -> int:
    return len(context.window.posts)


def windows_needed(segmented: bool) -> int:
    """How many earlier windows a context depends on. Those in its history have a past of their own."""
    return MEMORY * (1 + segmented)


def _with_past(
    windows: Iterable[tuple[Item, _Counted]], column: int, borrow: bool
) -> Iterator[tuple[Item, Past]]:
    for (item, counted), past in with_past(windows, lambda window: window[1].own, column, borrow):
        if more := counted.saved:
            whole = Counts(more.keys, past.whole.values + more.values, past.whole.totals + more.totals)
            past = past._replace(whole=whole)
        yield item, past


def _count(part: Slice, lang: str | None, saved: SavedBackground | None) -> tuple[Window, _Counted]:
    window = count_window(*part, lang)
    own = window.counts
    return window, _Counted(own, _others(saved, saved.phrases, window, own) if saved else None)


def _segment(context: WindowContext, saved: SavedBackground | None) -> tuple[Ints, _Counted]:
    context = segment(context)
    assert context.segments is not None
    own = segment_counts(context)
    return context.segments, _Counted(
        own, _others(saved, saved.history, context.window, own) if saved else None
    )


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
