"""A list of stored stories as a file."""

from io import BytesIO
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from newsburst.model.story import Story
from newsburst.report.briefing import IN_FULL, write_briefing
from newsburst.report.columns import table_of
from newsburst.report.formats import write_cells
from newsburst.report.story_set import StorySet
from newsburst.store.browsing import Search, list_stories, stored_period
from newsburst.store.database import Store
from newsburst.store.events import story_events
from newsburst.store.runs import window_zone
from newsburst.store.story_posts import read_posts, story_credits

Format = Literal["csv", "md"]
MEDIA_TYPES = {"csv": "text/csv", "md": "text/markdown"}


def listed_file(store: Store, search: Search, limit: int, format: Format) -> bytes:
    """Each story is given whole, and ranked by its place in the list."""
    listed = enumerate(list_stories(store, search, limit), 1)
    stories: list[Story] = [replace(story, rank=rank) for rank, (story, _) in listed]
    out, zone = BytesIO(), window_zone(store) or "UTC"
    if format == "csv":
        credited = [replace(story, **story_credits(store, story.id)) for story in stories]
        write_cells(out, table_of(Story, credited, zone, nested=False), "csv", for_excel=True)
        return out.getvalue()
    stories[:IN_FULL] = [
        replace(story, developments=[event for event in story_events(store, story.id) if event.kept])
        for story in stories[:IN_FULL]
    ]
    if period := stored_period(store):
        first, last = max(period[0], search.since or period[0]), min(period[1], search.until or period[1])
        period = (first.astimezone(ZoneInfo(zone)), last.astimezone(ZoneInfo(zone))) if stories else None
    story_set = StorySet(stories, lambda id: read_posts(store, "story_id = ?", id), period)
    write_briefing(out, story_set, search.query.strip() or store.path.name, None)
    return out.getvalue()
