"""Comments and submissions in Reddit's dumps."""

from typing import Any

from msgspec import field

from newsburst.sources.finish import DELETED
from newsburst.sources.platforms.platform import Platform, Record, Row, string, unescaped


class Meta(Record):
    was_deleted_later: bool | None = None


class Thing(Record):
    id: str | int | None = None
    created_utc: int | float | str | None = None
    author: str | None = None
    subreddit_type: str | None = None
    permalink: str | None = None
    body: str | None = None
    link_id: str | None = None
    title: str | None = None
    selftext: str | None = None
    url: str | None = None
    is_self: bool | None = None
    crosspost_parent: str | None = None
    meta: Meta | None = field(default=None, name="_meta")


def _rows(item: Thing) -> list[Row | str]:
    if item.meta and item.meta.was_deleted_later:
        return ["deleted"]
    is_comment = item.title is None
    if is_comment:
        text, thread = item.body, f"{item.link_id[3:]}/_/{item.id}" if item.link_id else None
    else:
        text = (
            f"{item.title}\n{item.selftext}" if item.selftext and item.selftext not in DELETED else item.title
        )
        thread = string(item.id)
    path = item.permalink or (thread and f"/comments/{thread}/")
    row = Row(
        # Comments and submissions are numbered apart, so only Reddit's prefix makes an id unique.
        f"{'t1' if is_comment else 't3'}_{item.id}" if item.id else None,
        string(item.created_utc),
        unescaped(text),
        item.author,
        f"https://www.reddit.com{path}" if path and path.startswith("/") else path,
        None,
        item.crosspost_parent is not None,
        is_comment,
        urls=None if item.is_self else item.url,
        title=unescaped(item.title),
        private=item.subreddit_type in ("private", "gold_only", "employees_only"),
    )
    return [row]


def _recognises(record: dict[str, Any]) -> bool:
    from_reddit = "created_utc" in record and not record.keys().isdisjoint(
        ("subreddit", "link_id", "selftext")
    )
    return from_reddit and "text" not in record and ("body" in record) != ("title" in record)


PLATFORM = Platform("Reddit", _recognises, Thing, _rows)
