"""An article's anchors according to mwparserfromhell: the benchmark's rival and the tests' oracle."""

import re
import unicodedata
from itertools import takewhile

import mwparserfromhell
from mwparserfromhell.nodes import Text, Wikilink


def anchors_of(wikitext):
    found = []
    _walk(mwparserfromhell.parse(wikitext, skip_style_tags=True), found)
    return found


def _walk(code, found):
    for node, following in zip(code.nodes, [*code.nodes[1:], None], strict=False):
        if isinstance(node, Wikilink):
            title = (
                re.sub(r"\([^()]*\)\s*$", "", _words(node.title).partition("#")[0]).replace("_", " ").strip()
            )
            after = str(following) if isinstance(following, Text) else ""
            trail = "".join(takewhile(lambda c: unicodedata.category(c) in ("Ll", "Lo", "Mn", "Mc"), after))
            shown = (_words(node.title if node.text is None else node.text) + trail).strip()
            if ":" not in title:
                found.append(max(shown, title, key=len))
        for child in node.__children__():
            _walk(child, found)


def _words(code):
    return re.sub("''+", "", code.strip_code()).replace("\xa0", " ")
