"""A list of stored stories as a file."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Literal
from zoneinfo import ZoneInfo

import polars as pl
from msgspec.structs import replace

from newsburst.frames.posts.erasing import without_posts
from newsburst.model.settings import Settings
from newsburst.model.story import Story
from newsburst.pipeline.collector import Collector
from newsburst.pipeline.lead_in import LeadIn
from newsburst.report.briefing import IN_BRIEF, IN_FULL, write_briefing
from newsburst.report.columns import table_of
from newsburst.report.formats import write_cells
from newsburst.report.story_set import StorySet
from newsburst.store.browsing import Search, list_stories, stored_period
from newsburst.store.database import Store
from newsburst.store.events import story_events
from newsburst.store.runs import window_zone
from newsburst.store.story_posts import read_posts, story_credits, story_frame
from newsburst.stories.step import Step

Format = Literal["csv", "md"]
MEDIA_TYPES = {"csv": "text/csv", "md": "text/markdown"}


def listed_file(store: Store, search: Search, limit: int, format: Format) -> bytes:
    """Each story is ranked by its place in the list."""
    listed = enumerate(list_stories(store, search, limit), 1)
    stories: list[Story] = [replace(story, rank=rank) for rank, (story, _) in listed]
    out, zone = BytesIO(), window_zone(store) or "UTC"
    if format == "csv":
        credited = [replace(story, **story_credits(store, story.id)) for story in stories]
        write_cells(out, table_of(Story, credited, zone, nested=False), "csv", for_excel=True)
        return out.getvalue()
    shown = slice(IN_FULL + IN_BRIEF)
    stories[shown] = [_whole(store, story) for story in stories[shown]]
    if search.since:
        stories[shown] = [_told_since(store, story, search.since, zone) for story in stories[shown]]
    if period := stored_period(store):
        first, last = max(period[0], search.since or period[0]), min(period[1], search.until or period[1])
        period = (first.astimezone(ZoneInfo(zone)), last.astimezone(ZoneInfo(zone))) if stories else None
    story_set = StorySet(stories, lambda id: read_posts(store, "story_id = ?", id), period)
    write_briefing(out, story_set, search.query.strip() or store.path.name, None)
    return out.getvalue()


def _whole(store: Store, story: Story) -> Story:
    """A list leaves out the developments, and the reports that show how a toll has changed."""
    developments = [event for event in story_events(store, story.id) if event.kept]
    return replace(story, developments=developments, frame=story_frame(store, story.id) or story.frame)


def _told_since(store: Store, story: Story, since: datetime, zone: str) -> Story:
    """As `detect --since` tells it. One whose posts of the period have expired stays whole."""
    if not story.first_seen < since <= story.last_seen:
        return story
    posts = read_posts(store, "story_id = ?", story.id)
    later = posts.filter(pl.col("time") >= since.astimezone(UTC))
    if later.is_empty() or later["text"].has_nulls():
        return story
    lead_in, collector = LeadIn(), Collector(Settings(tz=zone, since=since))
    earlier = [event for event in story.developments if event.first_seen < since]
    frame_then = story.frame and without_posts(story.frame, later["id"].to_list())
    lead_in.add(Step(earlier, posts.clear(), {story.id: frame_then}, {}, frozenset()))
    collector.add(Step([], posts, {story.id: story.frame}, {}, frozenset()))
    collector.add_events(event for event in story.developments if event.first_seen >= since)
    collector.close({}, set(), lead_in)
    return replace(collector.story(story.id), rank=story.rank)
