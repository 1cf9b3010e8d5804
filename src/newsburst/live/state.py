"""What a monitor saves in order to carry on, and how that of an earlier release is taken over."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field

from newsburst.live.announcer import Announcer, Coverage
from newsburst.live.clock import Clock
from newsburst.live.updates import Announced
from newsburst.model.frame import Frame
from newsburst.pipeline.incremental.sliding import Position, Sliding
from newsburst.sources.live.source import Deleted
from newsburst.store.database import Store
from newsburst.store.posts import latest_posts
from newsburst.stories.tracking.tracker import TRACKER_VERSION, Tracker
from newsburst.text.hashing import HASH_VERSION

POSTS_ADOPTED = 2000


class State(Struct):
    version: int = 1
    hash_version: int = HASH_VERSION
    clock: Clock = field(default_factory=Clock)
    position: Position = field(default_factory=Position)
    tracker: Tracker = field(default_factory=Tracker)
    announcer: Announcer = field(default_factory=Announcer)
    cursors: dict[str, str] = {}
    n_batches: int = 0
    waiting: bytes | None = None
    """The posts that the clock has yet to judge."""
    expired: float | None = None
    """The time up to which the retention period has been applied."""

    def forget(self, deleted: Deleted) -> None:
        self.tracker.forget(deleted.ids, deleted.authors)


class _SavedVersion(Struct):
    version: int = 1


def decoded(saved: bytes) -> State:
    """Of an earlier version, without its tracker: `upgrade` gives it one."""
    if msgspec.json.decode(saved, type=_SavedVersion).version >= TRACKER_VERSION:
        return msgspec.json.decode(saved, type=State)
    return msgspec.convert(msgspec.json.decode(saved) | {"tracker": {}}, State)


def upgrade(state: State, saved: bytes, store: Store, sliding: Sliding) -> None:
    """Each running story is learnt again from its stored posts."""
    old = msgspec.json.decode(saved)["tracker"]
    if state.version == 1:
        state.announcer = _first_announcer(old)
        frames = {id: story["frame"] for id, story in old["linker"]["stories"].items()}
    else:
        frames = {track["id"]: track["dossier"]["frame"] for track in old["tracks"]}
    state.version = TRACKER_VERSION
    for id, frame in frames.items():
        if len(posts := latest_posts(store, id, POSTS_ADOPTED)):
            state.tracker.adopt(id, sliding.context_of(posts), msgspec.convert(frame, Frame | None))


def _first_announcer(old: dict[str, Any]) -> Announcer:
    stories = {
        id: Coverage(
            thread["event_id"],
            msgspec.convert(thread["since"], datetime),
            thread["key_words"] is not None,
            msgspec.convert(thread["told"], Announced | None),
        )
        for id, thread in old["threads"].items()
    }
    return Announcer(stories, msgspec.convert(old["alert_times"], list[datetime]))
