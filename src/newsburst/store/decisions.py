"""What editors decided about stories, as a run has to follow it."""

from collections.abc import Mapping

from msgspec import json

from newsburst.model.frame import Frame
from newsburst.store.database import Store
from newsburst.store.story_posts import frames_of_run


def merged_stories(store: Store) -> dict[str, str]:
    return dict(store.sql.execute("SELECT id, story_id FROM merges"))


def moved_events(store: Store) -> dict[str, str]:
    """The story of each."""
    return dict(store.sql.execute("SELECT event_id, story_id FROM moves"))


def follow_merge(store: Store, id: str, into: str) -> None:
    """Decisions about a story now hold for the one that it became part of."""
    for table, column in (("merges", "story_id"), ("moves", "story_id"), ("moves", "origin")):
        store.sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", [into, id])
    store.sql.execute("DELETE FROM moves WHERE story_id = origin")


def better_backed(*frames: Frame | None) -> Frame | None:
    """Of equals, the first."""
    return max(frames, key=lambda frame: (len(frame.casualties.reports), len(frame.spans)) if frame else ())


def decided_frames(store: Store, run: int, frames: Mapping[str, Frame | None]) -> dict[str, Frame | None]:
    """A tracker still sees two merged stories apart, and still counts what was taken out."""
    decided = dict(frames)
    for id, earlier in frames_of_run(store, run, frames.keys() & merged_stories(store).values()).items():
        decided[id] = better_backed(frames[id], earlier)
    taken = store.sql.execute("SELECT origin, post_ids FROM moves CROSS JOIN events ON id = event_id")
    for origin, post_ids in taken:
        if frame := decided.get(origin):
            from newsburst.frames.posts.erasing import without_posts

            decided[origin] = without_posts(frame, frozenset(json.decode(post_ids)), frozenset())
    return decided
