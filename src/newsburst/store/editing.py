"""An editor's corrections: two stories are one, or a development is not part of its story."""

from hashlib import blake2b

from msgspec.structs import replace

from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.model.posts import microseconds
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.decisions import better_backed, decided_frames
from newsburst.store.events import story_events
from newsburst.store.merging import copy_posts, merge_story
from newsburst.store.story_posts import remove_posts, save_frames, story_frame
from newsburst.store.telling import retell


def merge_stories(store: Store, id: str, into: str) -> None:
    if id == into:
        raise UsageError("These are one story already.")
    if not (_developments(store, id) and _developments(store, into)):
        raise UsageError("A rejected candidate is no story, so it cannot be merged.")
    frame = better_backed(story_frame(store, into), story_frame(store, id))
    merge_story(store, id, into)
    store.sql.execute("REPLACE INTO merges VALUES (?, ?)", [id, into])
    _set_frame(store, into, frame)
    retell(store, [into])


def take_out(store: Store, event: Event) -> str:
    """Gives the id of its new story, which has no frame: the event's was that of the whole story."""
    origin, sql = event.story_id, store.sql
    if not event.kept or _developments(store, origin) < 2:
        raise UsageError("Only one of a story's several developments can be taken out of it.")
    id = blake2b(f"{event.id} {store.revision()}".encode(), digest_size=8).hexdigest()
    frame = story_frame(store, origin)
    held = f"story_id = ? AND time BETWEEN ? AND ? AND +id IN {LISTED}"
    window = microseconds(event.window_start), microseconds(event.window_end)
    values = origin, *window, to_json(event.post_ids)
    copy_posts(store, id, held, *values)
    remove_posts(store, held, *values)
    body = to_json(replace(event, story_id=id, frame=None, post_ids=[]))
    sql.execute("UPDATE events SET story_id = ?, body = ? WHERE id = ?", [id, body, event.id])
    sql.execute("REPLACE INTO moves VALUES (?, ?, ?)", [event.id, id, origin])
    _set_frame(store, origin, frame)
    retell(store, [id, origin])
    return id


def _developments(store: Store, id: str) -> int:
    return sum(event.kept for event in story_events(store, id))


def _set_frame(store: Store, id: str, frame: Frame | None) -> None:
    [(run,)] = store.sql.execute("SELECT coalesce(max(run), 0) FROM story_posts WHERE story_id = ?", [id])
    save_frames(store, run, 0, decided_frames(store, run, {id: frame}))
