"""Tweets as snscrape and twscrape save them."""

from typing import Any

from newsburst.sources.platforms.platform import Platform, Record, Row, string, words
from newsburst.sources.platforms.tweets import Content, tweet_row


class ScrapedEntity(Record):
    username: str | None = None
    url: str | None = None
    protected: bool | None = None


class ScrapedTweet(Record, rename="camel"):
    id: int | str | None = None
    date: str | None = None
    content: str | None = None
    raw_content: str | None = None
    user: ScrapedEntity | None = None
    lang: str | None = None
    in_reply_to_tweet_id: int | str | None = None
    retweeted_tweet: "ScrapedTweet | None" = None
    mentioned_users: list[ScrapedEntity] | None = None
    hashtags: list[str] | None = None
    links: list[ScrapedEntity] | None = None
    outlinks: list[str] | None = None

    @property
    def handle(self) -> str | None:
        return self.user.username if self.user else None


def _rows(tweet: ScrapedTweet) -> list[Row | str]:
    original = tweet.retweeted_tweet or tweet
    users, urls = original.mentioned_users, original.outlinks or (link.url for link in original.links or ())
    content = Content(
        original.raw_content or original.content,
        words([user.username for user in users]) if users else "",
        words(original.hashtags) if original.hashtags else "",
        words(urls),
    )
    repost, reply = original is not tweet, tweet.in_reply_to_tweet_id is not None
    if repost:
        content = content.retweeted_from(original.handle)
    private = any(one.user and one.user.protected for one in (tweet, original))
    return [
        tweet_row(string(tweet.id), tweet.date, content, tweet.handle, tweet.lang, repost, reply, private)
    ]


def _recognises(record: dict[str, Any]) -> bool:
    has_text = "rawContent" in record or "renderedContent" in record
    is_tweet = record.get("_type") == "snscrape.modules.twitter.Tweet"
    return is_tweet or (has_text and "date" in record and isinstance(record.get("user"), dict))


PLATFORM = Platform("snscrape", _recognises, ScrapedTweet, _rows)
