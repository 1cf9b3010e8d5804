"""Alerts, and the outbox of those that a target has yet to get."""

import time
from collections.abc import Sequence

import msgspec

from newsburst.model.event import Alert
from newsburst.store.bulk import LISTED, to_json
from newsburst.store.database import Store
from newsburst.store.events import quoted_posts

TERMINAL = "terminal"
_OF_STREAM = "(SELECT stream FROM alerts WHERE id = alert) = ?"
_decode = msgspec.json.Decoder(Alert).decode


def record_alert(store: Store, stream: str, alert: Alert, targets: Sequence[str]) -> None:
    with store.transaction() as sql:
        [(number,)] = sql.execute(
            "INSERT INTO alerts (stream, body) VALUES (?, ?) RETURNING id", [stream, to_json(alert)]
        )
        _trace(store, number, alert)
        sql.executemany(
            "INSERT INTO deliveries VALUES (?, ?, NULL)", [(number, target) for target in targets]
        )


def rewrite_alert(store: Store, number: int, alert: Alert | None) -> None:
    with store.transaction() as sql:
        if alert is None:
            sql.execute("DELETE FROM alerts WHERE id = ?", [number])
        else:
            sql.execute("UPDATE alerts SET body = ? WHERE id = ?", [to_json(alert), number])
            _trace(store, number, alert)


def alerts_quoting(store: Store, post_ids: Sequence[str], authors: Sequence[str]) -> dict[int, Alert]:
    rows = store.sql.execute(
        "SELECT id, body FROM alerts WHERE id IN "
        f"(SELECT alert FROM alert_evidence WHERE post_id IN {LISTED} OR author IN {LISTED})",
        [to_json(post_ids), to_json(authors)],
    )
    return {number: _decode(body) for number, body in rows}


def next_owed(store: Store, stream: str, target: str, after: int = 0) -> tuple[int, Alert] | None:
    with store.transaction(write=False) as sql:
        row = sql.execute(
            "SELECT id, body FROM deliveries CROSS JOIN alerts ON id = alert "
            "WHERE target = ? AND sent IS NULL AND stream = ? AND alert > ? ORDER BY alert LIMIT 1",
            [target, stream, after],
        ).fetchone()
    return (row[0], _decode(row[1])) if row else None


def count_owed(store: Store, stream: str, target: str) -> int:
    query = f"SELECT count(*) FROM deliveries WHERE target = ? AND sent IS NULL AND {_OF_STREAM}"
    return int(store.sql.execute(query, [target, stream]).fetchone()[0])


def mark_settled(store: Store, number: int, target: str) -> None:
    """The target has taken it, or will never take it."""
    with store.transaction() as sql:
        sql.execute(
            "UPDATE deliveries SET sent = ? WHERE alert = ? AND target = ?", [time.time(), number, target]
        )


def redirect_owed(store: Store, stream: str, targets: Sequence[str]) -> None:
    """What an address that is no longer given never got goes to those that are given for the first time."""
    orphaned = f"FROM deliveries WHERE sent IS NULL AND target NOT IN {LISTED} AND {_OF_STREAM}"
    given = [to_json([TERMINAL, *targets]), stream]
    with store.transaction() as sql:
        known = {target for (target,) in sql.execute("SELECT DISTINCT target FROM deliveries")}
        if heirs := set(targets) - known:
            for heir in heirs:
                sql.execute(
                    f"INSERT INTO deliveries SELECT DISTINCT alert, ?, NULL {orphaned}", [heir, *given]
                )
            sql.execute(f"DELETE {orphaned}", given)


def _trace(store: Store, number: int, alert: Alert) -> None:
    store.sql.execute("DELETE FROM alert_evidence WHERE alert = ?", [number])
    store.sql.executemany(
        "INSERT INTO alert_evidence VALUES (?, ?, ?)",
        [(number, *quote) for quote in quoted_posts(alert.event).items()],
    )
