"""HTML as the text that a reader would see."""

from lxml import etree

_BLOCKS = frozenset(
    [
        "address",
        "article",
        "blockquote",
        "br",
        "dd",
        "div",
        "dt",
        "figcaption",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "hr",
        "li",
        "p",
        "pre",
        "section",
        "td",
        "th",
        "title",
        "tr",
    ]
)
_UNSEEN = frozenset({"script", "style", "noscript", "template"})


def html_to_text(html: str) -> str:
    """Give each paragraph a line. Links keep their text, and Mastodon's note about a quoted post is dropped."""
    if "<" not in html and "&" not in html:
        return " ".join(html.split())
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(html.replace("\n", " ").encode(errors="replace"), parser)
    if root is None:
        return ""
    for element in list(root.iter()):
        if element.tag in _UNSEEN or "quote-inline" in element.get("class", ""):
            element.clear(keep_tail=True)
    pieces = []
    for step, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BLOCKS:
            pieces.append("\n")
        pieces.append((element.text if step == "start" else element.tail) or "")
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(pieces).split("\n"))))
