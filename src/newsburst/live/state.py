"""What a monitor saves in order to carry on, and how that of release 0.1.0 is taken over."""

from datetime import datetime

import msgspec
from msgspec import Struct, field

from newsburst.live.announcer import Announcer, Coverage
from newsburst.live.clock import Clock
from newsburst.live.rule import Announced
from newsburst.model.frame import Frame
from newsburst.pipeline.incremental.sliding import Position, Sliding
from newsburst.sources.live.source import Deleted
from newsburst.store.database import Store
from newsburst.store.posts import latest_posts
from newsburst.stories.tracking.tracker import Tracker
from newsburst.text.hashing import HASH_VERSION

# Raise it when profiles or the shipped vectors change, and let `upgrade` adopt the stories anew.
STATE_VERSION = 2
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


def upgrade(state: State, saved: bytes, store: Store, sliding: Sliding) -> None:
    """Version 1 knew a story by a few words, so each is learnt again from its stored posts."""
    old = msgspec.json.decode(saved)["tracker"]
    state.version, state.announcer.alert_times = (
        STATE_VERSION,
        msgspec.convert(old["alert_times"], list[datetime]),
    )
    for id, story in old["linker"]["stories"].items():
        if len(posts := latest_posts(store, id, POSTS_ADOPTED)):
            thread = old["threads"][id]
            state.tracker.adopt(id, sliding.scene_of(posts), msgspec.convert(story["frame"], Frame | None))
            state.announcer.stories[id] = Coverage(
                thread["event_id"],
                msgspec.convert(thread["since"], datetime),
                thread["key_words"] is not None,
                msgspec.convert(thread["told"], Announced | None),
            )
