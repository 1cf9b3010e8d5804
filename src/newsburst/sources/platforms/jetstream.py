"""Frames of Bluesky's Jetstream, versions 1 and 2."""

from datetime import UTC, datetime
from typing import Any

from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Record, Row, words

COLLECTION = "app.bsky.feed.post"
_SKEW_SECONDS = 3600


class Feature(Record):
    did: str | None = None
    tag: str | None = None
    uri: str | None = None


class Facet(Record):
    features: list[Feature] | None = None


class Embed(Record):
    external: Feature | None = None


class Post(Record, rename="camel"):
    text: str | None = None
    created_at: str | None = None
    langs: list[str] | None = None
    reply: Record | None = None
    facets: list[Facet] | None = None
    embed: Embed | None = None


class Commit(Record):
    operation: str | None = None
    collection: str | None = None
    rkey: str | None = None
    record: Post | None = None
    # Version 2 has these here, and version 1 in the frame.
    did: str | None = None
    time: str | None = None


class Frame(Commit):
    time_us: int | None = None
    commit: Commit | None = None
    payload: Commit | None = None


def _rows(frame: Frame) -> list[Row | str]:
    commit = frame.commit or frame.payload or frame
    post, did = commit.record, commit.did or frame.did
    if post is None or commit.collection != COLLECTION or commit.operation not in ("create", None):
        return [NOT_A_POST]
    # `createdAt` is whatever the client claims, so a post counts from when it was first seen.
    seen = frame.time_us / 1e6 if frame.time_us else seconds_of(commit.time)
    claimed = seconds_of(post.created_at)
    if seen and claimed is not None and abs(claimed - seen) > _SKEW_SECONDS:
        return ["backdated" if claimed < seen else "future-dated"]
    features = [feature for facet in post.facets or () for feature in facet.features or ()]
    if post.embed and post.embed.external:
        features.append(post.embed.external)
    known = did and commit.rkey
    row = Row(
        f"at://{did}/{COLLECTION}/{commit.rkey}" if known else None,
        str(frame.time_us) if frame.time_us else commit.time or post.created_at,
        post.text,
        did,
        f"https://bsky.app/profile/{did}/post/{commit.rkey}" if known else None,
        post.langs[0] if post.langs else None,
        False,
        post.reply is not None,
        words([feature.did for feature in features]),
        words([feature.tag for feature in features]),
        words(dict.fromkeys([feature.uri for feature in features])),
    )
    return [row]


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


PLATFORM = Platform("Bluesky Jetstream", _recognises, Frame, _rows)
