"""Tweets from version 1.1 of Twitter's API, and from an account's archive."""

from typing import Any

from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Reading, Record, Row, string, words
from newsburst.sources.platforms.tweets import Content, tweet_row
from newsburst.sources.withdrawals import Withdrawal


class V1Entity(Record):
    screen_name: str | None = None
    text: str | None = None
    expanded_url: str | None = None
    url: str | None = None
    protected: bool | None = None


class V1Entities(Record):
    user_mentions: list[V1Entity] | None = None
    hashtags: list[V1Entity] | None = None
    urls: list[V1Entity] | None = None


class V1Body(Record):
    text: str | None = None
    full_text: str | None = None
    entities: V1Entities | None = None

    def content(self) -> Content:
        text, entities = self.full_text or self.text, self.entities
        if entities is None:
            return Content(text)
        mentions, tags, urls = entities.user_mentions, entities.hashtags, entities.urls
        return Content(
            text,
            words([user.screen_name for user in mentions]) if mentions else "",
            words([tag.text for tag in tags]) if tags else "",
            words([url.expanded_url or url.url for url in urls]) if urls else "",
        )


class Deletion(Record):
    status: "V1Tweet | None" = None


class V1Tweet(V1Body):
    id: int | float | str | None = None
    id_str: str | int | None = None
    created_at: str | int | None = None
    user: V1Entity | None = None
    lang: str | None = None
    in_reply_to_status_id: int | float | str | None = None
    in_reply_to_status_id_str: int | float | str | None = None
    extended_tweet: V1Body | None = None
    retweeted_status: "V1Tweet | None" = None
    delete: Deletion | None = None
    """A stream's notice, in place of a tweet."""

    @property
    def handle(self) -> str | None:
        return self.user.screen_name if self.user else None

    def row(self, content: Content, handle: str | None, repost: bool, private: bool) -> Row:
        reply = bool(self.in_reply_to_status_id_str or self.in_reply_to_status_id)
        id = string(self.id_str or self.id)
        return tweet_row(id, string(self.created_at), content, handle, self.lang, repost, reply, private)


class Archived(Record):
    tweet: V1Tweet | None = None


def _rows(tweet: V1Tweet | None) -> list[Reading]:
    if tweet and tweet.delete and (gone := tweet.delete.status):
        return [Withdrawal("id", str(gone.id_str or gone.id))]
    if tweet is None or (tweet.created_at is None and tweet.id_str is None):
        return [NOT_A_POST]  # A stream also carries notices of rate limits.
    original = tweet.retweeted_status or tweet
    content = (original.extended_tweet or original).content()
    if original is not tweet:
        content = content.retweeted_from(original.handle) if content.text else tweet.content()
    private = any(one.user and one.user.protected for one in (tweet, original))
    return [tweet.row(content, tweet.handle, original is not tweet, private)]


def _recognises(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and "created_at" in record
        and ("text" in record or "full_text" in record)
        and isinstance(user := record.get("user", {}), dict)
        and "sender_id" not in record
        and (
            "retweeted_status" in record
            or "extended_tweet" in record
            or {"id_str", "entities"} <= record.keys()
            or "screen_name" in user
        )
    )


def _is_of_stream(record: dict[str, Any]) -> bool:
    return _recognises(record) or (isinstance(notice := record.get("delete"), dict) and "status" in notice)


PLATFORM = Platform("Twitter v1.1", _is_of_stream, V1Tweet, _rows, withdraws=True)
ARCHIVE = Platform(
    "Twitter archive",
    lambda record: _recognises(record.get("tweet")),
    Archived,
    lambda item: _rows(item.tweet),
)
