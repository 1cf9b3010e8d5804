"""Keeping a run's stories in memory, to tell them once it has ended."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import UTC
from functools import cached_property
from zoneinfo import ZoneInfo

import polars as pl
from msgspec.structs import replace

from newsburst.model.event import Event
from newsburst.model.frame import Frame, figures_in
from newsburst.model.posts import moment, times_of
from newsburst.model.score import score_of, severity_of
from newsburst.model.settings import Settings
from newsburst.model.story import Before, Story
from newsburst.pipeline.lead_in import COUNTED, LeadIn
from newsburst.report.story_set import StorySet
from newsburst.stories.step import Step
from newsburst.stories.telling.posts import STORY_POSTS, story_posts
from newsburst.stories.telling.reach import N_SOURCES, N_TEXTS, Reach, count_sources, credits_of
from newsburst.stories.telling.tell import tell

_NEEDED = [name for name in STORY_POSTS if name not in ("voice", "luck")]


class Collector:
    """With `--since`, a story is told from the period's posts, and the earlier ones make its `before`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._packed: list[bytes] = []
        self._frames: dict[str, Frame | None] = {}
        self._events = defaultdict[str, list[Event]](list)
        self._merges: Mapping[str, str] = {}
        self._dropped: Set[str] = set()
        self._lead_in = LeadIn()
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

    def close(self, merges: Mapping[str, str], dropped: Set[str], lead_in: LeadIn) -> None:
        """`lead_in` has the stories' final ids."""
        self._merges, self._dropped, self._lead_in = merges, dropped, lead_in

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Those of the selected stories, best first. Selection changes no rank."""
        counts = self.posts.group_by("story_id", maintain_order=True).agg(N_SOURCES, N_TEXTS, pl.len())
        sizes = {
            id: (-score_of(n_sources, n_texts, severity_of(self._frames.get(id))), -n_posts)
            for id, n_sources, n_texts, n_posts in counts.iter_rows()
        }
        order = sorted(sizes, key=sizes.__getitem__)
        return {id: rank for rank, id in enumerate(order, 1) if id not in self._dropped}

    def story_set(self, stories: Sequence[Story], rejected: Sequence[Event] = ()) -> StorySet:
        if self.posts.is_empty():
            return StorySet(stories, self.posts_of, None, rejected, len(self._dropped))
        times, zone = self.posts["time"], ZoneInfo(self._settings.tz)
        first, last = self._settings.since or times[0], times[-1]
        period = first.astimezone(zone), last.astimezone(zone)
        return StorySet(stories, self.posts_of, period, rejected, len(self._dropped))

    def story(self, id: str) -> Story:
        if id not in self._told:
            posts, settings = self._posts_of[id], self._settings
            reach = Reach.of(posts, settings.window, ZoneInfo(settings.tz))
            story = tell(id, posts, self._events[id], self._frames.get(id), reach, self.ranks[id]).story
            story = replace(story, **credits_of(posts))
            if (earlier := self._earlier_posts_of.get(id)) is not None:
                is_single = count_sources(pl.concat([earlier, posts.select(COUNTED)])) == 1
                story = replace(story, before=self._before(id, earlier), single_source=is_single)
            self._told[id] = story
        return self._told[id]

    def posts_of(self, id: str) -> pl.DataFrame:
        return self._posts_of[id]

    @cached_property
    def posts(self) -> pl.DataFrame:
        """Those of the period, as STORY_POSTS, the oldest first."""
        return self._joined.filter(~self._is_early)

    def _before(self, id: str, posts: pl.DataFrame) -> Before:
        lead = max(reversed(self._lead_in.events[id]), key=lambda event: event.n_sources, default=None)
        return Before(
            first_seen=moment(times_of(posts).min(), ZoneInfo(self._settings.tz)),
            n_posts=len(posts),
            n_sources=count_sources(posts),
            headline=lead.headline if lead else None,
            tolls=figures_in(self._lead_in.frames.get(id)),
        )

    @property
    def _is_early(self) -> pl.Expr:
        since = self._settings.since
        return pl.col("time") < since.astimezone(UTC) if since else pl.lit(False)

    @cached_property
    def _joined(self) -> pl.DataFrame:
        if not self._packed:
            return STORY_POSTS.to_frame()
        posts = story_posts(pl.concat(map(pl.read_ipc, self._packed)), self._settings.lang)
        self._packed = []
        return posts.sort("time", "id", "luck").with_columns(pl.col("story_id").replace(dict(self._merges)))

    @cached_property
    def _posts_of(self) -> dict[str, pl.DataFrame]:
        return _by_story(self.posts)

    @cached_property
    def _earlier_posts_of(self) -> dict[str, pl.DataFrame]:
        """A lone report from before the period may have joined its story within it."""
        posts = pl.concat([self._lead_in.posts, self._joined.filter(self._is_early).select(COUNTED)])
        return _by_story(posts.join(self.posts, on="story_id", how="semi"))


def _by_story(posts: pl.DataFrame) -> dict[str, pl.DataFrame]:
    return {str(id): own for (id,), own in posts.partition_by("story_id", as_dict=True).items()}
