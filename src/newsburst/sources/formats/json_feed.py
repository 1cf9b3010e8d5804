"""JSON Feed, versions 1 and 1.1."""

from collections.abc import Iterator

from msgspec import Raw

from newsburst.sources.formats.items import Item, joined, resolved, source_of
from newsburst.sources.job import NotPostsError
from newsburst.sources.markup import html_to_text
from newsburst.sources.platforms.platform import Record, decode_all, string, words
from newsburst.sources.tally import Tally


class Byline(Record):
    name: str | None = None


class Authored(Record):
    title: str | None = None
    language: str | None = None
    authors: list[Byline] | None = None
    author: Byline | None = None

    @property
    def byline(self) -> str | None:
        return next((one.name for one in (*(self.authors or ()), self.author) if one), None)


class Entry(Authored):
    id: str | int | float | None = None
    url: str | None = None
    external_url: str | None = None
    content_text: str | None = None
    content_html: str | None = None
    summary: str | None = None
    date_published: str | int | None = None
    date_modified: str | int | None = None


class JsonFeed(Authored):
    home_page_url: str | None = None
    items: list[Raw] | None = None


def json_feed_items(text: str, tally: Tally, address: str | None = None) -> Iterator[Item]:
    feeds = decode_all([text.encode(errors="replace")], JsonFeed, Tally())
    if not feeds or feeds[0].items is None:
        raise NotPostsError("this JSON Feed is damaged or has no items; download it again.")
    feed: JsonFeed = feeds[0]
    for entry in decode_all([bytes(raw) for raw in feed.items or ()], Entry, tally):
        title, target = (entry.title or "").strip(), entry.url or entry.external_url
        body = entry.content_text or html_to_text(entry.content_html or "") or entry.summary or ""
        link = resolved(address or feed.home_page_url, target) if target else None
        yield Item(
            id=string(entry.id) or link,
            time=string(entry.date_published or entry.date_modified),
            text=joined(title, body.strip()),
            author=source_of(link, entry.byline or feed.byline, feed.title),
            link=link,
            title=title,
            lang=entry.language or feed.language,
            urls=words([entry.external_url]),
            updated=string(entry.date_modified),
        )
