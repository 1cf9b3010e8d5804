"""Tweets from version 2 of Twitter's API: pages as it sends them, or single tweets flattened by twarc2."""

from typing import Any

from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Record, Row, string, words
from newsburst.sources.platforms.tweets import Content, tweet_row

_OWN_KEYS = frozenset(
    {"edit_history_tweet_ids", "referenced_tweets", "public_metrics", "__twarc", "note_tweet"}
)


class V2Entity(Record):
    id: str | int | None = None
    username: str | None = None
    tag: str | None = None
    expanded_url: str | None = None
    url: str | None = None
    protected: bool | None = None


class V2Entities(Record):
    mentions: list[V2Entity] | None = None
    hashtags: list[V2Entity] | None = None
    urls: list[V2Entity] | None = None


class V2Body(Record):
    text: str | None = None
    entities: V2Entities | None = None

    def content(self) -> Content:
        if self.entities is None:
            return Content(self.text)
        mentions, tags, urls = self.entities.mentions, self.entities.hashtags, self.entities.urls
        return Content(
            self.text,
            words([user.username for user in mentions]) if mentions else "",
            words([tag.tag for tag in tags]) if tags else "",
            words([url.expanded_url or url.url for url in urls]) if urls else "",
        )


class V2Tweet(V2Body):
    id: str | int | None = None
    type: str | None = None
    """In a reference: retweeted, replied_to or quoted."""
    created_at: str | None = None
    author_id: str | int | None = None
    author: V2Entity | None = None
    lang: str | None = None
    note_tweet: V2Body | None = None
    referenced_tweets: "list[V2Tweet] | None" = None


class Includes(Record):
    users: list[V2Entity] | None = None
    tweets: list[V2Tweet] | None = None


class PageOrTweet(V2Tweet):
    data: list[V2Tweet] | V2Tweet | None = None
    includes: Includes | None = None


def _rows(record: PageOrTweet) -> list[Row | str]:
    if record.data is None:
        return [NOT_A_POST if record.id is None else _row(record, {}, {})]
    includes = record.includes or Includes()
    users = {user.id: user for user in includes.users or ()}
    included = {tweet.id: tweet for tweet in includes.tweets or ()}
    tweets = record.data if isinstance(record.data, list) else [record.data]
    return [_row(tweet, users, included) for tweet in tweets]


def _row(tweet: V2Tweet, users: dict[Any, V2Entity], included: dict[Any, V2Tweet]) -> Row:
    original, reply = None, False
    for reference in tweet.referenced_tweets or ():
        if reference.type == "retweeted":
            original = included.get(reference.id, reference)
        reply = reply or reference.type == "replied_to"
    author, source = (
        one.author or users.get(one.author_id, V2Entity()) for one in (tweet, original or tweet)
    )
    if original and original.text:
        content = (original.note_tweet or original).content()
        content = content.retweeted_from(source.username or tweet.content().mentions.partition(" ")[0])
    else:
        content = (tweet.note_tweet or tweet).content()
    private = bool(author.protected or source.protected)
    id, repost = string(tweet.id), original is not None
    return tweet_row(
        id,
        tweet.created_at,
        content,
        author.username,
        tweet.lang,
        repost,
        reply,
        private,
        string(tweet.author_id),
    )


def _recognises(record: dict[str, Any]) -> bool:
    data = record.get("data", record)
    tweet = data[0] if isinstance(data, list) and data else data
    if not isinstance(tweet, dict) or not {"id", "text"} <= tweet.keys():
        return False
    if tweet is record and "created_at" not in tweet:
        return False
    return not _OWN_KEYS.isdisjoint(tweet) or "includes" in record or "__twarc" in record


PLATFORM = Platform("Twitter v2", _recognises, PageOrTweet, _rows)
