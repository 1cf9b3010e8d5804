"""HTML as the text that a reader would see."""

import re

from lxml import etree

_BLOCK_TAG = re.compile(
    r"<(?=/?(?:p|br|div|li|t[dh]|d[dt]|h[1-6r]|pre|blockquote|figcaption|title|article|section)[\s/>])",
    re.IGNORECASE,
)
_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)


def html_to_text(html: str) -> str:
    """Give each paragraph a line, and drop Mastodon's note about a quoted post."""
    if "<" not in html and "&" not in html:
        return " ".join(html.split())
    root = etree.fromstring(_BLOCK_TAG.sub("\n<", html.replace("\n", " ")).encode(errors="replace"), _PARSER)
    if root is None:
        return ""
    etree.strip_elements(root, "script", "style", "noscript", "template", with_tail=False)
    if "quote-inline" in html:
        for note in [element for element in root.iter() if "quote-inline" in element.get("class", "")]:
            note.clear(keep_tail=True)  # type: ignore[call-arg]
    lines = etree.tostring(root, method="text", encoding="unicode").split("\n")
    return "\n".join(filter(None, [" ".join(line.split()) for line in lines]))
