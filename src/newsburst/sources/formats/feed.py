"""RSS and Atom."""

import html
from collections.abc import Iterator
from typing import Any

from lxml import etree

from newsburst.sources.formats.items import Item, joined, resolved, source_of
from newsburst.sources.formats.xml import xml_root
from newsburst.sources.job import NotPostsError
from newsburst.sources.markup import html_to_text
from newsburst.sources.platforms.platform import words

_PREFIXES = {
    "http://www.w3.org/2005/Atom": "",
    "http://purl.org/atom/ns#": "",
    "http://purl.org/rss/1.0/": "",
    "http://my.netscape.com/rdf/simple/0.9/": "",
    "http://backend.userland.com/rss2": "",
    "http://purl.org/dc/elements/1.1/": "dc:",
    "http://purl.org/rss/1.0/modules/content/": "content:",
    "http://search.yahoo.com/mrss/": "media:",
}
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
Children = dict[str, list[Any]]


def feed_items(text: str, address: str | None = None) -> Iterator[Item]:
    """Links are relative to the feed's `address`, or without one to the site that it names."""
    root = xml_root(text)
    if root is None or root.tag.rpartition("}")[2] not in ("rss", "feed", "RDF"):
        raise NotPostsError(
            "this is a web page or XML of another kind; give an RSS or Atom feed, JSON or CSV, "
            "or follow an OPML list with `watch`."
        )
    channel = _children(next(root.iterchildren("{*}channel"), root))
    outlet, base = _words(channel, "title"), address or _link(channel, None)
    language = _value(channel, "language", "dc:language") or root.get(_LANG)
    for element in root.iter("{*}item", "{*}entry"):
        item = _children(element)
        link, credited = _link(item, base), _credited(item)
        title, body = _title_and_body(item, credited)
        byline = next((author.findtext("{*}name") for author in item.get("author", [])), None)
        yield Item(
            id=_value(item, "guid", "id") or link,
            time=_value(item, "pubDate", "published", "issued", "dc:date", "updated", "modified"),
            text=joined(title, body),
            author=credited or source_of(link, byline or _value(item, "dc:creator", "author"), outlet),
            link=link,
            title=title,
            lang=element.get(_LANG, language),
            urls=words(enclosure.get("url") for enclosure in item.get("enclosure", [])),
            updated=_value(item, "updated", "modified"),
        )


def _credited(item: Children) -> str:
    """The outlet that an aggregator names. Bing does so in a namespace that differs from feed to feed."""
    sources = [*item.get("source", []), *item.get("other:Source", [])]
    return next(((one.findtext("{*}title") or one.text or "").strip() for one in sources), "")


def _title_and_body(item: Children, credited: str) -> tuple[str, str]:
    title = _words(item, "title").removesuffix(f" - {credited}")
    body = _words(item, "content:encoded", "content", "description", "summary")
    # Google News repeats the headline and the outlet there, and then lists other outlets' headlines.
    if credited and body.partition("\n")[0] == f"{title} {credited}":
        return title, ""
    media = [item, *map(_children, item.get("media:group", []))]
    return title, body or next(filter(None, (_value(one, "media:description") for one in media)), "")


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


def _link(item: Children, base: str | None) -> str | None:
    for link in item.get("link", []):
        if link.get("rel", "alternate") == "alternate" and (target := link.get("href") or link.text):
            return resolved(base, link.base, target)
    guid = _value(item, "guid")
    return guid if guid and guid.startswith(("http://", "https://")) else None
