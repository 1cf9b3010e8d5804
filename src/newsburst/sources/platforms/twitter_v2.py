"""Tweets from version 2 of Twitter's API: pages as it sends them, or single tweets flattened by twarc2."""

from typing import Any

from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Record, Row, string, words
from newsburst.sources.platforms.tweets import Content, tweet_row

_OWN_KEYS = frozenset(
    {"edit_history_tweet_ids", "referenced_tweets", "public_metrics", "__twarc", "note_tweet"}
)


class Entity(Record):
    id: str | int | None = None
    username: str | None = None
    tag: str | None = None
    expanded_url: str | None = None
    url: str | None = None


class Entities(Record):
    mentions: list[Entity] | None = None
    hashtags: list[Entity] | None = None
    urls: list[Entity] | None = None


class Body(Record):
    text: str | None = None
    entities: Entities | None = None

    def content(self) -> Content:
        entities = self.entities or Entities()
        return Content(
            self.text,
            words([user.username for user in entities.mentions or ()]),
            words([tag.tag for tag in entities.hashtags or ()]),
            words([url.expanded_url or url.url for url in entities.urls or ()]),
        )


class Tweet(Body):
    id: str | int | None = None
    type: str | None = None
    """In a reference: retweeted, replied_to or quoted."""
    created_at: str | None = None
    author_id: str | int | None = None
    author: Entity | None = None
    lang: str | None = None
    note_tweet: Body | None = None
    referenced_tweets: "list[Tweet] | None" = None


class Includes(Record):
    users: list[Entity] | None = None
    tweets: list[Tweet] | None = None


class PageOrTweet(Tweet):
    data: list[Tweet] | Tweet | None = None
    includes: Includes | None = None


def _rows(record: PageOrTweet) -> list[Row | str]:
    if record.data is None and record.id is None:
        return [NOT_A_POST]
    includes = record.includes or Includes()
    handles = {user.id: user.username for user in includes.users or ()}
    included = {tweet.id: tweet for tweet in includes.tweets or ()}

    def handle(tweet: Tweet) -> str | None:
        return (tweet.author and tweet.author.username) or handles.get(tweet.author_id)

    def row(tweet: Tweet) -> Row:
        references = {reference.type: reference for reference in tweet.referenced_tweets or ()}
        content = (tweet.note_tweet or tweet).content()
        if retweeted := references.get("retweeted"):
            original = included.get(retweeted.id, retweeted)
            if original.text:
                named = next(iter(content.mentions.split()), None)
                content = (
                    (original.note_tweet or original).content().retweeted_from(handle(original) or named)
                )
        flags = "retweeted" in references, "replied_to" in references
        id, author_id = string(tweet.id), string(tweet.author_id)
        return tweet_row(id, tweet.created_at, content, handle(tweet), tweet.lang, *flags, author_id)

    return [
        row(tweet) for tweet in (record.data if isinstance(record.data, list) else [record.data or record])
    ]


def _recognises(record: dict[str, Any]) -> bool:
    data = record.get("data", record)
    tweet = data[0] if isinstance(data, list) and data else data
    if not isinstance(tweet, dict) or not {"id", "text"} <= tweet.keys():
        return False
    return not _OWN_KEYS.isdisjoint(tweet) or "includes" in record or "__twarc" in record


PLATFORM = Platform("Twitter v2", _recognises, PageOrTweet, _rows)
