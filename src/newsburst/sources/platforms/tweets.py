"""What the several formats of tweets have in common."""

from newsburst.sources.platforms.platform import Record, Row, unescaped


class Content(Record):
    text: str | None
    mentions: str = ""
    hashtags: str = ""
    urls: str = ""

    def retweeted_from(self, author: str | None) -> "Content":
        """A retweet's own text is cut short, so it is written again from the original's."""
        text = f"RT @{author}: {self.text}" if author else f"RT {self.text}"
        return Content(text, f"{author or ''} {self.mentions}", self.hashtags, self.urls)


def tweet_row(
    id: str | None,
    time: str | None,
    content: Content,
    handle: str | None,
    lang: str | None,
    repost: bool,
    reply: bool,
    private: bool,
    author_id: str | None = None,
) -> Row:
    text = unescaped(content.text)
    link = id and f"https://x.com/{handle or 'i'}/status/{id}"
    repost = repost or (text or "").startswith("RT @")
    author = handle or author_id
    return Row(
        id,
        time,
        text,
        author,
        link,
        lang,
        repost,
        reply,
        content.mentions,
        content.hashtags,
        content.urls,
        private,
    )
