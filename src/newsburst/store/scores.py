"""The scores of stored stories, over all their life or over a period."""

from collections.abc import Iterable

from newsburst.model.score import score_of, severity_of
from newsburst.store.bulk import LISTED, execute_rows, to_json
from newsburst.store.database import Store
from newsburst.store.story_posts import FRAME, decode_frame


def rescore(store: Store, ids: Iterable[str]) -> None:
    """A story without an event is in no list, so it gets no score that would push others down."""
    rows = store.sql.execute(
        f"SELECT id, n_texts, n_voices, {FRAME}, "
        "EXISTS (SELECT 1 FROM events WHERE story_id = stories.id AND kept) "
        f"FROM stories WHERE id IN {LISTED}",
        [to_json(list(ids))],
    )
    scored = []
    for id, n_texts, n_voices, frame, is_listed in rows:
        severity = severity_of(decode_frame(frame))
        scored.append((id, severity, score_of(min(n_texts, n_voices), n_texts, severity) if is_listed else 0))
    statement = "UPDATE stories SET severity = column2, score = column3 FROM (VALUES {}) WHERE id = column1"
    execute_rows(store.sql, statement, scored)


def period_scores(store: Store, ids: list[str], start: float, end: float) -> dict[str, float]:
    """Posts are counted again only for the stories that have some outside the period."""
    outside = "EXISTS (SELECT 1 FROM story_posts WHERE story_id = stories.id AND time {} ?)"
    period = [start * 1e6, end * 1e6]
    rows = store.sql.execute(
        f"SELECT id, score, severity, {outside.format('<')} OR {outside.format('>=')} "
        f"FROM stories WHERE id IN {LISTED}",
        [*period, to_json(ids)],
    )
    scores = {}
    for id, score, severity, is_cut in rows.fetchall():
        scores[id] = score_of(*_counts(store, id, period), severity) if is_cut else score
    return scores


def _counts(store: Store, id: str, period: list[float]) -> tuple[int, int]:
    [(n_texts, n_voices)] = store.sql.execute(
        "SELECT count(DISTINCT source), count(DISTINCT voice) FROM story_posts "
        "WHERE story_id = ? AND time >= ? AND time < ?",
        [id, *period],
    )
    return min(n_texts, n_voices), n_texts


def mark_single_sources(store: Store, event_ids: Iterable[str]) -> None:
    """Marks those of the events whose story has one source by now."""
    store.sql.execute(
        "UPDATE events SET body = json_set(body, '$.single_source', json('true')) "
        f"WHERE id IN {LISTED} AND (SELECT min(n_texts, n_voices) FROM stories WHERE id = story_id) = 1",
        [to_json(list(event_ids))],
    )
