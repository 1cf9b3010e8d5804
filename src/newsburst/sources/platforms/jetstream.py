"""Frames of Bluesky's Jetstream, versions 1 and 2."""

from datetime import UTC, datetime
from typing import Any

from newsburst.sources.platforms.bluesky import COLLECTION, BlueskyPost
from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Reading, Record
from newsburst.sources.visibility import LABELLED
from newsburst.sources.withdrawals import Withdrawal

PROFILE = "app.bsky.actor.profile"
_SKEW_SECONDS = 3600
# An account in one of these states is in technical trouble; its posts still stand.
_NOT_GONE = ("desynchronized", "throttled")


class Account(Record):
    active: bool = True
    status: str | None = None


class Commit(Record):
    operation: str | None = None
    collection: str | None = None
    rkey: str | None = None
    record: BlueskyPost | None = None


class Payload(Commit):
    seq: int | None = None
    did: str | None = None
    time: str | None = None
    account: Account | None = None
    sync: Record | None = None


class JetstreamMessage(Payload):
    """Version 1 has a `commit`, and the rest in the frame; version 2 has all in `payload`."""

    time_us: int | None = None
    commit: Commit | None = None
    payload: Payload | None = None
    error: str | None = None

    def seconds(self) -> float | None:
        """When the server first saw it."""
        return self.time_us / 1e6 if self.time_us else seconds_of((self.payload or self).time)

    def withdrawal(self) -> Withdrawal | None:
        body = self.payload or self
        commit = self.commit or body
        # An edit takes back the words that were quoted.
        if commit.collection == COLLECTION and commit.operation in ("delete", "update"):
            return Withdrawal("id", f"at://{body.did}/{COLLECTION}/{commit.rkey}")
        if body.did and body.account:
            is_gone = not body.account.active and body.account.status not in _NOT_GONE
            return Withdrawal("author", body.did, "deleted", self.seconds() or 0, is_gone)
        if body.did and commit.collection == PROFILE and commit.record:
            return Withdrawal("author", body.did, LABELLED, self.seconds() or 0, commit.record.is_hidden)
        return None

    def edited(self) -> Reading | None:
        """The post's new version, under its own date: that of an old post must not pass for news."""
        body = self.payload or self
        commit = self.commit or body
        if commit.collection == COLLECTION and commit.operation == "update" and commit.record:
            time = min(filter(None, [self.seconds(), seconds_of(commit.record.created)]), default=0)
            return commit.record.row(body.did, commit.rkey, str(round(time * 1e6)))
        return None


def _rows(frame: JetstreamMessage) -> list[Reading]:
    body = frame.payload or frame
    commit = frame.commit or body
    post = commit.record
    if post is None or commit.collection != COLLECTION or commit.operation not in ("create", None):
        return [frame.withdrawal() or NOT_A_POST]
    # `createdAt` is whatever the client claims, so a post counts from when it was first seen.
    seen, claimed = frame.seconds(), seconds_of(post.created)
    if seen and claimed is not None and abs(claimed - seen) > _SKEW_SECONDS:
        return ["backdated" if claimed < seen else "future-dated"]
    return [post.row(body.did or frame.did, commit.rkey, str(frame.time_us) if frame.time_us else body.time)]


def seconds_of(written: str | None) -> float | None:
    try:
        moment = datetime.fromisoformat(written or "")
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _recognises(record: dict[str, Any]) -> bool:
    payload = record.get("payload", record)
    is_v2 = isinstance(payload, dict) and str(payload.get("$type")).startswith("network.bsky.jetstream")
    return is_v2 or ("did" in record and ("commit" in record or {"time_us", "kind"} <= record.keys()))


PLATFORM = Platform("Bluesky Jetstream", _recognises, JetstreamMessage, _rows, withdraws=True)
