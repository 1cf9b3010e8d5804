"""Keeping a run's stories in memory, to tell them once it has ended."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from zoneinfo import ZoneInfo

import polars as pl

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.model.settings import Settings
from newsburst.model.story import Story
from newsburst.stories.step import Step
from newsburst.stories.telling.posts import STORY_POSTS, story_posts
from newsburst.stories.telling.reach import Reach, count_sources
from newsburst.stories.telling.tell import tell

_NEEDED = [name for name in STORY_POSTS if name not in ("voice", "luck")]


class Collector:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._packed: list[bytes] = []
        self._frames: dict[str, Frame | None] = {}
        self._events = defaultdict[str, list[Event]](list)
        self._merges: Mapping[str, str] = {}
        self._dropped: Set[str] = set()
        self._told: dict[str, Story] = {}

    def add(self, step: Step) -> None:
        self._frames |= step.frames
        if len(step.posts):
            # Unpacked, a few posts would keep the text of their whole window in memory.
            file = step.posts.select(_NEEDED).write_ipc(
                None, compression="lz4", compat_level=pl.CompatLevel.oldest()
            )
            self._packed.append(file.getvalue())

    def add_events(self, events: Iterable[Event]) -> None:
        """Under their stories' final ids."""
        for event in events:
            if event.kept:
                self._events[event.story_id].append(event)

    def close(self, merges: Mapping[str, str], dropped: Set[str]) -> None:
        self._merges, self._dropped = merges, dropped

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Those of the selected stories, best first. Selection changes no rank."""
        posts = self._posts
        order = sorted(posts, key=lambda id: (-count_sources(posts[id]), -len(posts[id])))
        return {id: rank for rank, id in enumerate(order, 1) if id not in self._dropped}

    def story(self, id: str) -> Story:
        if id not in self._told:
            posts, settings = self._posts[id], self._settings
            reach = Reach.of(posts, settings.window, ZoneInfo(settings.tz))
            telling = tell(id, posts, self._events[id], self._frames.get(id), reach, self.ranks[id])
            self._told[id] = telling.story
        return self._told[id]

    def times(self, id: str) -> Ints:
        """Those of a story's posts, in microseconds."""
        return self._posts[id]["time"].to_physical().to_numpy()

    @cached_property
    def _posts(self) -> dict[str, pl.DataFrame]:
        """By story, the oldest first."""
        if not self._packed:
            return {}
        posts = story_posts(pl.concat(map(pl.read_ipc, self._packed)), self._settings.lang)
        posts = posts.sort("time", "id", "luck")
        self._packed = []
        posts = posts.with_columns(pl.col("story_id").replace(dict(self._merges)))
        return {str(id): own for (id,), own in posts.partition_by("story_id", as_dict=True).items()}
