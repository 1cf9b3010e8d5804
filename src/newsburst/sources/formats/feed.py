"""RSS and Atom."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from lxml import etree

from newsburst.sources.job import NotPostsError
from newsburst.sources.limits import NESTING, check_record_size, too_deep
from newsburst.sources.markup import html_to_text
from newsburst.sources.outlets import HOST, PLATFORM
from newsburst.sources.platforms.platform import Row, words

# Any ampersand that XML does not define becomes text, so no entity is ever expanded, and sloppy feeds parse.
_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_CDATA = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
_PREFIXES = {
    "http://www.w3.org/2005/Atom": "",
    "http://purl.org/atom/ns#": "",
    "http://purl.org/rss/1.0/": "",
    "http://my.netscape.com/rdf/simple/0.9/": "",
    "http://backend.userland.com/rss2": "",
    "http://purl.org/dc/elements/1.1/": "dc:",
    "http://purl.org/rss/1.0/modules/content/": "content:",
}
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
Children = dict[str, list[Any]]


def feed_rows(data: bytes, undated: str | None, encoding: str | None = None) -> Iterator[Row]:
    root = _parsed(data, encoding)
    channel = _children(next(root.iterchildren("{*}channel"), root))
    outlet = _words(channel, "title")
    language = _value(channel, "language", "dc:language") or root.get(_LANG)
    for element in root.iter("{*}item", "{*}entry"):
        item = _children(element)
        title, body = (
            _words(item, "title"),
            _words(item, "content:encoded", "content", "description", "summary"),
        )
        link = _link(item)
        byline = next((author.findtext("{*}name") for author in item.get("author", [])), None)
        byline = byline or _value(item, "dc:creator", "author")
        # An aggregator names the outlet, and a platform's feed holds the posts of many.
        credited = next((one.findtext("{*}title") or one.text for one in item.get("source", [])), None)
        host = re.match(HOST, link or "")
        is_post = host and re.match(PLATFORM, host[1])
        yield Row(
            id=_value(item, "guid", "id") or link,
            time=_value(item, "pubDate", "published", "issued", "dc:date", "updated", "modified") or undated,
            text=body if body.startswith(title) else f"{title}\n{body}".strip(),
            author=(credited or "").strip()
            or (byline if is_post else None)
            or outlet
            or byline
            or (host and host[1]),
            link=link,
            title=title,
            lang=element.get(_LANG, language),
            urls=words(enclosure.get("url") for enclosure in item.get("enclosure", [])),
        )


def _parsed(data: bytes, encoding: str | None) -> Any:
    check_record_size(len(data), "the feed")
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        parts = _CDATA.split(data.lstrip())
        parts[::2] = [_AMPERSAND.sub(b"&amp;", part) for part in parts[::2]]
        data = b"".join(parts)
    parser = etree.XMLParser(
        encoding=encoding, recover=True, resolve_entities=False, no_network=True, remove_comments=True
    )
    try:
        root: Any = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None or root.tag.rpartition("}")[2] not in ("rss", "feed", "RDF"):
        raise NotPostsError(
            "this is a web page or XML of another kind; give an RSS or Atom feed, JSON or CSV."
        )
    if root.xpath(f"boolean({'*/' * (NESTING - 1)}*)"):
        raise too_deep()
    return root


def _children(element: Any) -> Children:
    children: Children = {}
    for child in element.iterchildren("{*}*"):
        namespace, _, name = child.tag.rpartition("}")
        prefix = _PREFIXES.get(namespace[1:], "other:") if namespace else ""
        children.setdefault(prefix + name, []).append(child)
    return children


def _value(children: Children, *names: str) -> str | None:
    values = ((child.text or "").strip() for name in names for child in children.get(name, []))
    return next(filter(None, values), None)


def _words(children: Children, *names: str) -> str:
    texts = (_text(child) for name in names for child in children.get(name, []))
    return next(filter(None, texts), "")


def _text(element: Any) -> str:
    content: str = element.text or ""
    if (
        element.get("type", "text" if element.tag.startswith("{http://www.w3.org/2005/Atom}") else "")
        == "text"
    ):
        return " ".join(html.unescape(content).split())
    inline = (etree.tostring(child, encoding="unicode") for child in element.iterchildren("{*}*"))
    return html_to_text(content + "".join(inline))


def _link(item: Children) -> str | None:
    for link in item.get("link", []):
        if link.get("rel", "alternate") == "alternate" and (target := link.get("href") or link.text):
            try:
                return str(urljoin(link.base or "", target.strip()))
            except ValueError:
                return None
    guid = _value(item, "guid")
    return guid if guid and guid.startswith(("http://", "https://")) else None
