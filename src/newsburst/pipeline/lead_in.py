"""What the stories were before `--since`."""

from collections import defaultdict
from collections.abc import Mapping

import polars as pl
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.stories.step import Step, final_id
from newsburst.stories.telling.posts import STORY_POSTS, story_posts

COUNTED = ["story_id", "time", "source", "voice"]


class LeadIn:
    """Of their posts it keeps only what counts them."""

    def __init__(self) -> None:
        self._posts = [STORY_POSTS.to_frame().select(COUNTED)]
        self._merged: dict[str, str] = {}
        self.events = defaultdict[str, list[Event]](list)
        self.frames: dict[str, Frame | None] = {}

    @property
    def posts(self) -> pl.DataFrame:
        ids = {id: final_id(id, self._merged) for id in self._merged}
        return pl.concat(self._posts).with_columns(pl.col("story_id").replace(ids))

    def add(self, step: Step) -> None:
        self._posts.append(story_posts(step.posts).select(COUNTED))
        self._merged |= step.merged
        self.frames |= step.frames
        for event in step.events:
            if event.kept:
                self.events[event.story_id].append(replace(event, post_ids=[], evidence=[]))
        for id in step.merged:
            self.events[final_id(id, self._merged)] += self.events.pop(id, [])
            self.frames.pop(id, None)

    def rename(self, ids: Mapping[str, str]) -> None:
        """Gives stories the ids that they have come to have. Of two that become one, a frame stays."""
        self._posts, self._merged = [self.posts.with_columns(pl.col("story_id").replace(dict(ids)))], {}
        events, self.events = self.events, defaultdict(list)
        frames, self.frames = self.frames, {}
        for id, own in events.items():
            self.events[ids.get(id, id)] += own
        for id in sorted(frames, key=lambda id: ids.get(id, id) != id):
            self.frames[ids.get(id, id)] = self.frames.get(ids.get(id, id)) or frames[id]
