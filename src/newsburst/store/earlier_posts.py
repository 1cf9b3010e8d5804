"""Which of the posts that earlier runs gave to a story give way to this run's."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from newsburst.kernels import Ints
from newsburst.model.event import Event
from newsburst.model.posts import microseconds, times_of
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.earlier import EarlierRuns, PostsRead
from newsburst.store.marks import SECOND, among, marks_of
from newsburst.store.notes import Notes
from newsburst.store.story_posts import remove_posts

_AROUND = f"run IN {LISTED} AND time > ? AND time < ?"
_ROWS = {"row": pl.Int64, "story_id": pl.String, "id": pl.String, "mark": pl.Int64, "is_lone": pl.Int64}


class EarlierPosts:
    """A story is recomputed once the run has given it a post or replaced one of its events.

    From then on, each of its posts that the run reads is for the run to give or withhold, unless an earlier
    event that stays holds it. The posts that the run does not read stay, but for those of a replaced event.
    Lone reports come before their story's first event, so those that the run has read wait for the verdict.
    A post that the run gives to a story leaves any other, recomputed or not.
    """

    def __init__(self, store: Store, stream: str, runs: EarlierRuns) -> None:
        self._store, self._runs = store, runs
        self._recomputed = Notes(store, stream, "recomputed", bool)
        self._lone = Notes(store, stream, "lone", list[str])

    def withdraw(
        self, reading: PostsRead, joined: pl.DataFrame, replaced: Sequence[Event], staying: Iterable[Event]
    ) -> None:
        """Before `joined` are saved. `replaced` and `staying` are earlier events, with their post ids."""
        first_run = reading.extent.first_run
        for event in replaced:
            self._remove_of(event, first_run)
        if not (shifts := self._runs.shifts(reading)):
            return
        met = {*joined["story_id"].unique(), *(event.story_id for event in replaced)}
        self._recomputed.put(dict.fromkeys(met, True))
        read = pl.concat(self._read(reading, shift, runs) for shift, runs in shifts)
        is_recomputed = pl.col("story_id").is_in(list(self._recomputed.get(read["story_id"].unique())))
        self._settle_lone(met, read.filter(~is_recomputed, is_lone=1), first_run)
        read = read.filter(is_recomputed)
        held = pl.Series(
            [event.post_ids for event in staying if event.kept], dtype=pl.List(pl.String)
        ).explode()
        withheld = read.filter(~pl.col("id").is_in(held.implode()))
        remove_posts(self._store, f"rowid IN {LISTED}", to_json(withheld["row"].to_list()))
        if len(joined):
            self._make_room(joined, shifts)

    def _make_room(self, joined: pl.DataFrame, shifts: list[tuple[int, list[int]]]) -> None:
        times, marks = times_of(joined), marks_of(joined)
        for shift, runs in shifts:
            own = to_json((marks - shift * SECOND).tolist())
            remove_posts(self._store, f"{_AROUND} AND mark IN {LISTED}", *_around(times, shift, runs), own)
        # Those whose text was never stored are known only by their ids.
        remove_posts(
            self._store,
            "(id, story_id) IN (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') "
            "FROM json_each(?)) AND NOT mark",
            to_json(joined.select("id", "story_id").rows()),
        )

    def _settle_lone(self, met: set[str], read: pl.DataFrame, first_run: int) -> None:
        chosen = f"story_id = ? AND +run < ? AND id IN {LISTED}"
        for story_id, ids in self._lone.get(met).items():
            remove_posts(self._store, chosen, story_id, first_run, to_json(ids))
        self._lone.drop(met)
        noted = self._lone.get(read["story_id"].unique())
        by_story = read.group_by("story_id").agg("id").iter_rows()
        self._lone.put({story_id: sorted({*noted.get(story_id, ()), *ids}) for story_id, ids in by_story})

    def _remove_of(self, event: Event, first_run: int) -> None:
        store, of_story = self._store, "story_id = ? AND +run < ?"
        if store.sql.execute("SELECT 1 FROM events WHERE story_id = ? AND kept", [event.story_id]).fetchone():
            remove_posts(
                store,
                f"{of_story} AND time BETWEEN ? AND ? AND +id IN {LISTED}",
                *(event.story_id, first_run),
                *(microseconds(event.window_start), microseconds(event.window_end)),
                to_json(event.post_ids),
            )
        else:
            remove_posts(store, of_story, event.story_id, first_run)

    def _read(self, reading: PostsRead, shift: int, runs: list[int]) -> pl.DataFrame:
        """The rows of these runs whose posts are at hand, with their marks as this run has them."""
        found = self._store.sql.execute(
            "SELECT rowid, story_id, id, mark + ?, time < 1e6 * "
            "(SELECT min(window_start) FROM events WHERE story_id = story_posts.story_id) FROM story_posts "
            f"WHERE {_AROUND}",
            [shift * SECOND, *_around(reading.times, shift, runs)],
        )
        rows = pl.DataFrame(found.fetchall(), _ROWS, orient="row")
        return rows.filter(among(np.asarray(rows["mark"]), reading.marks)) if len(rows) else rows


def _around(times: Ints, shift: int, runs: list[int]) -> tuple[str, int, int]:
    """For _AROUND: the rows of these runs from the first to the last of the times, to the second."""
    return to_json(runs), int(times.min()) - (shift + 1) * 10**6, int(times.max()) - (shift - 1) * 10**6
