"""Mastodon statuses."""

import re
from typing import Any

from newsburst.sources.platforms.platform import Card, Platform, Record, Row, string, words

_URL = re.compile(r"https?://\S+")


class MastodonEntity(Record):
    acct: str | None = None
    name: str | None = None
    suspended: bool | None = None


class Status(Record):
    id: str | int | None = None
    uri: str | None = None
    url: str | None = None
    created_at: str | None = None
    content: str | None = None
    spoiler_text: str | None = None
    language: str | None = None
    visibility: str | None = None
    in_reply_to_id: str | int | None = None
    account: MastodonEntity | None = None
    reblog: "Status | None" = None
    mentions: list[MastodonEntity] | None = None
    tags: list[MastodonEntity] | None = None
    card: Card | None = None
    local_only: bool | None = None

    @property
    def is_private(self) -> bool:
        """Anyone may read an unlisted post. Mastodon's kin have more kinds that are not for everyone."""
        return bool(self.local_only) or self.visibility not in (None, "", "public", "unlisted")


def _rows(status: Status) -> list[Row | str]:
    from newsburst.sources.markup import html_to_text

    original = status.reblog or status
    if any(one.account and one.account.suspended for one in (status, original)):
        return ["deleted"]
    own = html_to_text(original.content or "")
    text = original.card.after(own) if original.card else own
    row = Row(
        status.uri or string(status.id),  # Unlike `id`, `uri` is the same on every server.
        status.created_at,
        f"{original.spoiler_text}\n{text}".strip() if original.spoiler_text else text,
        _author(status),
        original.url or original.uri,
        original.language,
        original is not status,
        status.in_reply_to_id is not None,
        words([user.acct for user in original.mentions or ()]),
        words([tag.name for tag in original.tags or ()]),
        words(_URL.findall(own)),
        status.is_private or original.is_private,
    )
    return [row]


def _author(status: Status) -> str | None:
    """A server leaves its own name off its accounts; with it, one person is one author across servers."""
    name = status.account.acct if status.account else None
    if name and "@" not in name and status.uri and status.uri.startswith("https://"):
        return f"{name}@{status.uri.split('/')[2]}"
    return name


def _recognises(record: dict[str, Any]) -> bool:
    account = record.get("account")
    has_account = isinstance(account, dict) and "acct" in account
    return "content" in record and (has_account or "spoiler_text" in record or "reblog" in record)


PLATFORM = Platform("Mastodon", _recognises, Status, _rows)
