"""Giving each window's events their stories and, where they are disasters, their frames."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from msgspec.structs import replace

from newsburst.detection.describe import Finding
from newsburst.frames.posts import echo_of, frame_of, may_be_disaster, speaks_of_harm
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.stories.linking import Linker
from newsburst.stories.step import Step

_LARGE = 20
"""Sources from which an event may echo a disaster of an earlier window too."""


def link_and_frame(linker: Linker, findings: Sequence[Finding], posts: pl.DataFrame) -> list[Event]:
    """`linker.link`, with frames. `posts` is the window's table; each story keeps its latest frame."""
    events = linker.link(findings)
    kept = [(event, finding) for event, finding in zip(events, findings, strict=True) if event.kept]
    frames: dict[str, Frame] = {}
    for event, finding in kept:
        earlier = linker.stories[event.story_id].frame
        if not (earlier or may_be_disaster(_summary(event), [post.text for post in event.evidence])):
            continue
        if frame := frame_of(posts, _sources(finding), event.lang, earlier):
            frames[event.id] = frame
    current = list(frames.values())
    recent = [story.frame for story in linker.stories.values() if story.frame]
    for event, finding in kept:
        disasters = current + recent if event.n_sources >= _LARGE else current
        is_open = disasters and event.id not in frames and not linker.stories[event.story_id].frame
        if is_open and speaks_of_harm(_summary(event)):
            frame = echo_of(posts, _sources(finding), event.lang, disasters)
            frames |= {event.id: frame} if frame else {}
    for event, _ in kept:
        if event.id in frames:
            linker.stories[event.story_id].frame = frames[event.id]
    return [replace(event, frame=frames[event.id]) if event.id in frames else event for event in events]


def step_of(events: list[Event], findings: Sequence[Finding], posts: pl.DataFrame, linker: Linker) -> Step:
    """What the linker found, as a step: a story has only the posts of its events, and none is merged."""
    kept = [(event, finding) for event, finding in zip(events, findings, strict=True) if event.kept]
    none = np.empty(0, np.int64)
    rows, first = np.unique(np.concatenate([none, *(found.rows for _, found in kept)]), return_index=True)
    originals = np.concatenate([none, *(found.sources for _, found in kept)])[first]
    owners = np.repeat(np.arange(len(kept)), [len(found.rows) for _, found in kept])[first]
    ids = pl.Series([event.story_id for event, _ in kept], dtype=pl.String)
    joined = posts[rows].hstack(
        [
            ids.gather(owners).alias("story_id"),
            posts["text"].gather(originals).hash().alias("source"),
            pl.Series("fit", np.ones(len(rows))),
        ]
    )
    return Step(events, joined, {id: linker.stories[id].frame for id in ids}, {}, frozenset())


def _summary(event: Event) -> str:
    return " ".join([event.headline, *event.segments])


def _sources(finding: Finding) -> dict[int, int]:
    return dict(zip(finding.rows.tolist(), finding.sources.tolist(), strict=True))
