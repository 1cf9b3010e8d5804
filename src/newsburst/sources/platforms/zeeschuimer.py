"""Tweets that the Zeeschuimer extension captured from X's own web page."""

from typing import Any

from newsburst.sources.platforms import twitter_v1
from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Record, Row
from newsburst.sources.platforms.tweets import Content


class User(Record):
    # The handle moved from `legacy` to `core` in 2025.
    core: twitter_v1.Entity | None = None
    legacy: twitter_v1.Entity | None = None


class UserResult(Record):
    result: User | None = None


class Core(Record):
    user_results: UserResult | None = None


class Note(Record):
    text: str | None = None
    entity_set: twitter_v1.Entities | None = None


class NoteResult(Record):
    result: Note | None = None


class LongText(Record):
    note_tweet_results: NoteResult | None = None


class TweetResult(Record):
    result: "Tweet | None" = None


class Legacy(twitter_v1.Tweet):
    retweeted_status_result: TweetResult | None = None


class Tweet(Record):
    core: Core | None = None
    legacy: Legacy | None = None
    note_tweet: LongText | None = None
    tweet: "Tweet | None" = None
    """The real one, where X limits who sees it."""

    @property
    def handle(self) -> str | None:
        user = self.core.user_results.result if self.core and self.core.user_results else None
        names = (part.screen_name for part in (user.core, user.legacy) if part) if user else ()
        return next(filter(None, names), None)

    def content(self) -> Content:
        results = self.note_tweet.note_tweet_results if self.note_tweet else None
        if results and (note := results.result) and note.text:
            return twitter_v1.Body(note.text, entities=note.entity_set).content()
        return self.legacy.content() if self.legacy else Content(None)


class Item(Record):
    data: Tweet | None = None


def _rows(item: Item) -> list[Row | str]:
    tweet = (item.data.tweet or item.data) if item.data else None
    if tweet is None or tweet.legacy is None:
        return [NOT_A_POST]
    content, retweeted = tweet.content(), tweet.legacy.retweeted_status_result
    if retweeted and retweeted.result and (original := retweeted.result.tweet or retweeted.result).legacy:
        content = original.content().retweeted_from(original.handle)
    return [tweet.legacy.row(content, tweet.handle, repost=retweeted is not None)]


def _recognises(record: dict[str, Any]) -> bool:
    data = record.get("data")
    return "source_platform" in record and isinstance(data, dict) and ("legacy" in data or "tweet" in data)


PLATFORM = Platform("Zeeschuimer", _recognises, Item, _rows)
