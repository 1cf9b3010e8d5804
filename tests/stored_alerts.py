from msgspec import json

from newsburst.model.event import Alert


def read_alerts(store):
    rows = store.sql.execute("SELECT body FROM alerts ORDER BY id")
    return [json.decode(body, type=Alert) for (body,) in rows]
