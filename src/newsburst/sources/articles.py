"""Articles from plain text, HTML and EDNIL XML, and from any table or export that posts are read from."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain
from pathlib import PurePath
from typing import Any

import polars as pl
from lxml import etree

from newsburst.model.posts import conform
from newsburst.sources import ednil
from newsburst.sources.article import NewsArticle
from newsburst.sources.columns.names import candidates
from newsburst.sources.job import ReadJob
from newsburst.sources.markup import html_to_text
from newsburst.sources.opening import whole
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally

_COMPRESSED = re.compile(r"\.(?:gz|bz2|xz|zst)$", re.IGNORECASE)
_HTML = re.compile(
    ednil.PROLOGUE + rb"<(?:html|head|meta|title|body|article|main|div|section|p|h[1-3])[\s>]",
    re.IGNORECASE,
)
_EXPORT = re.compile(rb'\s*(?:<[?!]|<(?:rss|feed|rdf)|window\.[\w.]+\s*=|[\s\[]*\{\s*["}]|\[\s*\]\s*$)')
_TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")


def read_articles(inputs: Any, options: ReadOptions, tally: Tally) -> Iterator[NewsArticle]:
    for posts in read_posts(inputs, options, tally, need_time=False, document=_document):
        for row in posts.select("id", "text", "time", "lang").iter_rows():
            yield NewsArticle(*row)


def file_id(name: str) -> str:
    return PurePath(_COMPRESSED.sub("", name)).stem


def _document(head: bytes, blocks: Iterator[bytes], job: ReadJob) -> pl.DataFrame | None:
    """The file as one article; None if it is a table or an export."""
    suffix = PurePath(_COMPRESSED.sub("", job.origin.name)).suffix.lower()
    is_table = suffix in _TABLE_SUFFIXES or (bool(job.options.text_column) and suffix != ".txt")
    is_ednil = bool(ednil.ROOT.match(head))
    is_html = not is_ednil and (suffix in (".html", ".htm", ".xhtml") or bool(_HTML.match(head)))
    if not (is_ednil or is_html) and (is_table or _EXPORT.match(head) or _has_header(head, job)):
        return None
    text, time = whole(chain([head], blocks), "the text").decode(errors="replace"), None
    if is_ednil:
        text = ednil.read_ednil(text, "").text
    elif is_html:
        text, time = _page(text)
    else:
        text = re.sub(r"\r(?!\n)", "\n", text)
    job.origin.format = "EDNIL XML" if is_ednil else "HTML" if is_html else "text"
    job.tally.rows += 1
    return conform(pl.DataFrame({"id": [file_id(job.origin.name)], "text": [text], "time": [time]}))


def _has_header(head: bytes, job: ReadJob) -> bool:
    """Whether the first line names a text column. A headline such as "Fire, text of the order" does not."""
    line = re.split(rb"[\r\n]", head[:20_000].lstrip(), maxsplit=1)[0].decode(errors="replace")
    names = [name.strip('" ') for name in re.split(r"[,;\t|]", line)]
    found = [name for role in ("text", "full_text", "title") for name in candidates(role, names, job.options)]
    # Alone on its line, a word such as "Comment" is as likely a heading.
    lone = len(names) == 1 and names[0].lower() != "text" and not job.options.text_column
    return bool(found) and not lone and max(len(name.split()) for name in names) <= 4


def _page(html: str) -> tuple[str, datetime | None]:
    """A page's story without its menus and sidebars, and when it was published."""
    root = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if root is None:
        return "", None
    published = root.find(".//meta[@property='article:published_time']")
    try:
        time = datetime.fromisoformat("" if published is None else published.get("content", ""))
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        time = None
    etree.strip_elements(root, "nav", "aside", "footer", "script", "style", "svg", "select", with_tail=False)
    page = _visible(root)
    # The largest <article> or <main> is the story, unless it is a mere teaser on a page that marks none.
    story = max(map(_visible, root.iter("article")), key=len, default="")
    if len(story) < len(page) / 3:
        story = max(map(_visible, root.iter("main")), key=len, default="") or page
    heading = root.find(".//h1")
    title = "" if heading is None else _visible(heading)
    return story if title in story else f"{title}\n\n{story}", time


def _visible(element: etree._Element) -> str:
    return html_to_text(etree.tostring(element, encoding="unicode", with_tail=False)).replace("\n", "\n\n")
