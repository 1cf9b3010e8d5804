"""A web page's article, by trafilatura."""

import re
import warnings
from copy import deepcopy
from typing import Any, NamedTuple

from lxml.html import Element

with warnings.catch_warnings(action="ignore"):  # It asks for a proxy library, which only its downloads need.
    from trafilatura import bare_extraction, extract_metadata, load_html

# Given the whole page, trafilatura would take any date in the story or in a teaser for the page's own.
_IN_TEASER = "ancestor::aside | ancestor::article[not(.//h1)] | ancestor::li[.//a] | ancestor::a[not(@rel)]"
_DECLARED = (
    "//meta | //link | //script[@type='application/ld+json'] | (//article[.//h1] | //*[h1][not(self::body)])"
    f"//time[not({_IN_TEASER} | ancestor::p[string-length() > 100])]"
    f" | //time[@pubdate or @itemprop='datePublished'][not({_IN_TEASER})]"
)
_DATES = {
    "extensive_search": False,
    "deferred_url_extractor": True,
    "outputformat": "%Y-%m-%dT%H:%M:%S%z",
    "min_date": "1900-01-01",
    "max_date": "2200-01-01",
}
_LABEL = re.compile(r"(?:[^.!?।]{0,30}[:：|»›>→–—-])?\W*")


class WebPage(NamedTuple):
    text: str = ""
    title: str | None = None
    link: str | None = None
    time: str | None = None


def read_page(html: str) -> WebPage:
    """The text begins with the title, and an empty line parts its paragraphs."""
    tree = load_html(html if re.search("(?i)<html", html[:1000]) else f"<html>{html}</html>")
    if tree is None:
        return WebPage()
    declared = Element("html")
    for element in map(deepcopy, tree.xpath(_DECLARED)):
        element.tail = None
        declared.append(element)
    about = extract_metadata(tree, extensive=False)
    for block in list(filter(_is_teaser, tree.xpath("//p[.//a] | //li[.//a] | //div[a or */a][not(.//p)]"))):
        block.drop_tree()
    story: Any = bare_extraction(tree, include_comments=False, favor_precision=True)
    paragraphs = story.text.splitlines() if story else []
    if about.title and about.title not in paragraphs[:2]:
        paragraphs.insert(0, about.title)
    time = extract_metadata(declared, date_config=_DATES).date
    return WebPage("\n\n".join(filter(None, paragraphs)), about.title, about.url, time)


def _is_teaser(block: Any) -> bool:
    """Nothing but links to other stories, perhaps after a label such as "Also read:"."""
    unlinked = " ".join("".join(block.xpath(".//text()[not(ancestor::a)]")).split())
    return bool(_LABEL.fullmatch(unlinked)) and len(block.text_content()) > 2 * len(unlinked)
