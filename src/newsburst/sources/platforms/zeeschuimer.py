"""Tweets that the Zeeschuimer extension captured from X's own web page."""

from typing import Any

from msgspec import field

from newsburst.sources.platforms import twitter_v1
from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Record, Row
from newsburst.sources.platforms.tweets import Content


class User(Record):
    # The handle moved from `legacy` to `core` in 2025.
    core: twitter_v1.V1Entity | None = None
    legacy: twitter_v1.V1Entity | None = None
    privacy: twitter_v1.V1Entity | None = None


class UserResult(Record):
    result: User | None = None


class Core(Record):
    user_results: UserResult | None = None


class Note(Record):
    text: str | None = None
    entity_set: twitter_v1.V1Entities | None = None


class NoteResult(Record):
    result: Note | None = None


class LongText(Record):
    note_tweet_results: NoteResult | None = None


class TweetResult(Record):
    result: "CapturedTweet | None" = None


class Legacy(twitter_v1.V1Tweet):
    retweeted_status_result: TweetResult | None = None


class CapturedTweet(Record):
    core: Core | None = None
    legacy: Legacy | None = None
    note_tweet: LongText | None = None
    tweet: "CapturedTweet | None" = None
    """The real one, where X limits who sees it."""
    trusted_friends_info_result: Record | None = None
    exclusivity: Record | None = field(default=None, name="exclusivityInfo")

    @property
    def profile(self) -> list[twitter_v1.V1Entity]:
        user = self.core.user_results.result if self.core and self.core.user_results else None
        return [part for part in (user.core, user.legacy, user.privacy) if part] if user else []

    @property
    def handle(self) -> str | None:
        return next(filter(None, (part.screen_name for part in self.profile)), None)

    @property
    def is_private(self) -> bool:
        """From a protected account, or for a circle or subscribers."""
        limited = self.trusted_friends_info_result or self.exclusivity
        return bool(limited) or any(part.protected for part in self.profile)

    def content(self) -> Content:
        results = self.note_tweet.note_tweet_results if self.note_tweet else None
        if results and (note := results.result) and note.text:
            return twitter_v1.V1Body(note.text, entities=note.entity_set).content()
        return self.legacy.content() if self.legacy else Content(None)


class Capture(Record):
    data: CapturedTweet | None = None


def _rows(item: Capture) -> list[Row | str]:
    tweet = (item.data.tweet or item.data) if item.data else None
    if tweet is None or tweet.legacy is None:
        return [NOT_A_POST]
    content, retweeted = tweet.content(), tweet.legacy.retweeted_status_result
    private = tweet.is_private
    if retweeted and retweeted.result and (original := retweeted.result.tweet or retweeted.result).legacy:
        content = original.content().retweeted_from(original.handle)
        private = private or original.is_private
    return [tweet.legacy.row(content, tweet.handle, retweeted is not None, private)]


def _recognises(record: dict[str, Any]) -> bool:
    data = record.get("data")
    return "source_platform" in record and isinstance(data, dict) and ("legacy" in data or "tweet" in data)


PLATFORM = Platform("Zeeschuimer", _recognises, Capture, _rows)
