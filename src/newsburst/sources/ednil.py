"""EDNIL's XML: paragraphs of plain text, or of words inside labelled elements."""

import re

from lxml import etree

from newsburst.model.errors import NewsburstError
from newsburst.model.frame import Span
from newsburst.sources.article import NewsArticle

PROLOGUE = rb"\s*(?:<[?!][^<]*+)*+"
ROOT = re.compile(PROLOGUE + rb"<document[\s/>]", re.IGNORECASE)
_CLASSES = {"MAN_MADE_EVENT": "MANMADE_DISASTER", "NATURAL_EVENT": "NATURAL_DISASTER"}
_TARGETS = {"LINK": "EVENT_ARG", "EVENT-COREF-LINK": "EVENT_ID"}
_METADATA = ("DESC", "TIME", "DOCID")


def read_ednil(xml: str, id_: str) -> NewsArticle:
    """Its words are joined by spaces, and its paragraphs by an empty line."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(xml.strip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise NewsburstError(f"the XML is not well formed ({error.msg}); repair it.") from None
    reader = _Reader()
    reader.add(root.text)
    for child in root:
        if str(child.tag).upper() not in _METADATA:
            reader.walk(child)
        reader.add(child.tail)
    return reader.article(id_)


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.gap = ""
        self.labelled: list[tuple[int, int, str, dict[str, str], list[str]]] = []

    def add(self, text: str | None) -> None:
        if text and (words := " ".join(text.split())):
            self.pieces += self.gap, words
            self.length += len(self.gap) + len(words)
            self.gap = " "

    def walk(self, element: etree._Element) -> None:
        if not isinstance(element.tag, str):  # An entity that the file defines for itself.
            return
        tag = element.tag.upper()
        if tag == "P" and self.length:
            self.gap = "\n\n"
        start = self.length + len(self.gap)
        self.add(element.text)
        for child in element:
            self.walk(child)
            self.add(child.tail)
        if (tag in _CLASSES or tag.endswith("-ARG")) and self.length > start:
            targets = [
                target
                for child in element
                if (name := _TARGETS.get(str(child.tag).upper())) and (target := _attributes(child).get(name))
            ]
            label = _CLASSES.get(tag, tag.removesuffix("-ARG"))
            self.labelled.append((start, self.length, label, _attributes(element), targets))

    def article(self, id_: str) -> NewsArticle:
        text = "".join(self.pieces)
        self.labelled.sort(key=lambda item: item[:2])
        spans: list[Span] = []
        triggers = {}
        for start, end, label, attributes, _ in self.labelled:
            subtype = None
            if label in _CLASSES.values():
                subtype = attributes.get("TYPE", "").upper() or None
                triggers[attributes.get("ID")] = len(spans)
            spans.append(Span(start, end, label, text[start:end], subtype))
        links = [
            (at, triggers[target])
            for at, (*_, targets) in enumerate(self.labelled)
            for target in targets
            if target in triggers
        ]
        return NewsArticle(id_, text, spans=spans, links=links)


def _attributes(element: etree._Element) -> dict[str, str]:
    return {str(name).upper(): str(value).strip() for name, value in element.items()}
