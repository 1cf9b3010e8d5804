"""Telling a stored story from its counts and a sample, at a cost that does not grow with its posts."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np

from newsburst.model.event import Event
from newsburst.model.posts import microseconds, moment, times_of
from newsburst.store.about import About, about_frame
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.estimates import estimated_posts
from newsburst.store.events import from_row
from newsburst.store.index import describe
from newsburst.store.scores import rescore
from newsburst.store.stories import StoryView, view_of
from newsburst.store.story_posts import FRAME, decode_frame, method_of, read_posts, remove_posts, story_frame
from newsburst.stories.telling.posts import CONTENDERS, EARLIEST, PER_LANGUAGE, wanted_posts
from newsburst.stories.telling.reach import Reach, bar_edges, bars, equal_parts, spread
from newsburst.stories.telling.tell import tell
from newsburst.text.language import identify_each

# A commit for each story would cost more than telling it, and a long one keeps other writers waiting.
SECONDS_IN_A_COMMIT, BRIEF_STORIES_IN_A_COMMIT = 0.25, 1000
MOST_POSTS_OF_A_BRIEF_STORY = 20


def retell(store: Store, ids: Iterable[str] | None = None, seconds: float = math.inf) -> None:
    """Save the tellings of the stories that have changed, the largest first, for about so many `seconds`.

    One that is left over is told whenever it is read, which gives the same but takes longer.
    """
    deadline = time.monotonic() + seconds
    owed = store.sql.execute(
        "SELECT id, quoted FROM tellings INDEXED BY tellings_owed CROSS JOIN stories ON id = story_id "
        f"WHERE body IS NULL AND (? OR id IN {LISTED}) ORDER BY min(n_texts, n_voices) DESC",
        [ids is None, to_json(list(ids or ()))],
    )
    waiting = deque(owed)
    while waiting:
        with store.transaction():
            until, abouts = min(deadline, time.monotonic() + SECONDS_IN_A_COMMIT), {}
            while waiting:
                if view := _save_telling(store, *waiting.popleft()):
                    abouts[view.id] = about_frame(view.frame, view.headlines)
                if time.monotonic() >= until:
                    break
            _rank_and_index(store, abouts)
        if time.monotonic() > deadline:
            break


def leave_brief_stories(store: Store) -> None:
    """Spare `retell` the changed stories of a few posts in one language, which their readers then tell.

    They are most of a desk's stories and seldom listed, and no search or rank depends on their telling.
    One with a live post is not left, as that post's text may expire.
    """
    owed = store.sql.execute(
        "SELECT story_id FROM tellings INDEXED BY tellings_owed WHERE body IS NULL AND "
        "(SELECT sum(posts) FROM story_langs WHERE story_id = tellings.story_id) <= ?",
        [MOST_POSTS_OF_A_BRIEF_STORY],
    ).fetchall()
    for first in range(0, len(owed), BRIEF_STORIES_IN_A_COMMIT):
        with store.transaction() as sql:
            ids = _in_one_language(store, [id for (id,) in owed[first : first + BRIEF_STORIES_IN_A_COMMIT]])
            frames = sql.execute(f"SELECT id, {FRAME} FROM stories WHERE id IN {LISTED}", [to_json(ids)])
            _rank_and_index(store, {id: about_frame(decode_frame(body)) for id, body in frames})
            sql.execute(f"DELETE FROM tellings WHERE story_id IN {LISTED}", [to_json(ids)])


def _in_one_language(store: Store, ids: list[str]) -> list[str]:
    """Those of the stories whose posts are, and will keep their text."""
    rows = store.sql.execute(
        f"SELECT story_id, lang, iif(stream IS NULL, text, NULL) FROM story_posts WHERE story_id IN {LISTED}",
        [to_json(ids)],
    ).fetchall()
    identified = iter(identify_each([text or "" for _, lang, text in rows if lang is None]))
    langs, expiring = defaultdict(set), {id for id, _, text in rows if text is None}
    for id, lang, _ in rows:
        langs[id].add(next(identified) if lang is None else lang)
    return [id for id, own in langs.items() if len(own - {None}) <= 1 and id not in expiring]


def _rank_and_index(store: Store, abouts: dict[str, About]) -> None:
    rescore(store, abouts)
    describe(store, abouts)


def _save_telling(store: Store, id: str, quoted_before: str) -> StoryView | None:
    sql = store.sql
    if not (told := told_now(store, id)):
        remove_posts(store, "story_id = ?", id)
        sql.execute("DELETE FROM stories WHERE id = ?", [id])
        return None
    view, quoted = told[0], to_json(sorted(told[1]))
    sql.execute("REPLACE INTO tellings VALUES (?, ?, ?)", [id, quoted, to_json(view)])
    for flag, listed in ((False, quoted_before), (True, quoted)):
        sql.execute(
            f"UPDATE story_posts INDEXED BY story_posts_by_id SET is_quoted = ? "
            f"WHERE id IN {LISTED} AND story_id = ?",
            [flag, listed, id],
        )
    return view


def told_now(store: Store, id: str) -> tuple[StoryView, set[str]] | None:
    """With the ids of the posts that it quotes. None if nothing is left to tell it from."""
    events = _kept_events(store, id, "n_sources DESC, window_start, rank", CONTENDERS)
    frame = story_frame(store, id)
    stated = dict(
        store.sql.execute("SELECT nullif(lang, ''), posts FROM story_langs WHERE story_id = ?", [id])
    )
    luckiest = "SELECT rowid FROM story_posts WHERE story_id = ?1 AND lang IS ? AND text IS NOT NULL"
    parts = [
        f"SELECT rowid FROM story_posts INDEXED BY story_posts_by_id WHERE story_id = ?1 AND id IN {LISTED}",
        f"SELECT rowid FROM story_posts WHERE story_id = ?1 ORDER BY time, id LIMIT {EARLIEST}",
        *[f"{luckiest} ORDER BY luck DESC LIMIT {PER_LANGUAGE}"] * len(stated),
    ]
    chosen = " UNION ALL ".join(f"SELECT * FROM ({part})" for part in parts)
    sample = read_posts(
        store, f"text IS NOT NULL AND rowid IN ({chosen})", id, to_json(wanted_posts(events, frame)), *stated
    )
    if sample.is_empty():
        sample = estimated_posts(events).drop_nulls("text")
    if sample.is_empty():
        return None
    if stated:
        reach, finer = _reach(store, id, stated), partial(_spread, store, id)
    else:
        zone = ZoneInfo("UTC")
        reach = Reach.of(sample, events[0].window_end - events[0].window_start, zone)
        finer = partial(spread, times_of(sample))
    story, quoted = tell(id, sample, events, frame, reach)
    [(n_events,)] = store.sql.execute("SELECT count(*) FROM events WHERE story_id = ? AND kept", [id])
    latest = _kept_events(store, id, "window_start DESC, rank", 1)
    return view_of(story, next(iter(latest), None), n_events, finer), quoted


def _kept_events(store: Store, id: str, order: str, most: int) -> list[Event]:
    query = f"SELECT body FROM events WHERE story_id = ? AND kept ORDER BY {order} LIMIT {most}"
    return [from_row(body) for (body,) in store.sql.execute(query, [id])]


def _reach(store: Store, id: str, stated: dict[str | None, int]) -> Reach:
    [(n_sources, n_texts)] = store.sql.execute(
        "SELECT min(n_texts, n_voices), n_texts FROM stories WHERE id = ?", [id]
    )
    [(first, last, run)] = store.sql.execute(
        "SELECT (SELECT min(time) FROM story_posts WHERE story_id = ?1), time, run "
        "FROM story_posts WHERE story_id = ?1 ORDER BY time DESC LIMIT 1",
        [id],
    )
    method = method_of(store, run)
    first_seen, last_seen = (moment(each, ZoneInfo(method.tz)) for each in (first, last))
    edges = bar_edges(first_seen, last_seen, method.window)
    ticks = store.sql.execute("SELECT tick, posts FROM story_counts WHERE story_id = ?", [id])
    starts, posts = np.array(ticks.fetchall()).T
    ends = np.array(list(map(microseconds, edges[1:])))
    counts = np.bincount(ends.searchsorted(starts, "right"), posts, len(ends))
    volume = bars(edges, counts.astype(int))
    return Reach(int(posts.sum()), n_sources, n_texts, stated, first_seen, last_seen, volume)


def _spread(store: Store, id: str, start: datetime, end: datetime, parts: int) -> list[int]:
    query = "SELECT count(*) FROM story_posts WHERE story_id = ? AND time >= ? AND time < ?"
    edges = equal_parts(start, end, parts).tolist()
    return [store.sql.execute(query, [id, *part]).fetchone()[0] for part in pairwise(edges)]
