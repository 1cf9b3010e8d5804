"""Stories as an Atom feed (RFC 4287)."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, tostring

from starlette.datastructures import URL

from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.report.summary import SINGLE_SOURCE
from newsburst.sources.tally import counted
from newsburst.text.controls import printable

ATOM = "application/atom+xml"
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def atom_feed(stories: Sequence[tuple[Story, Event]], address: URL, home: URL) -> bytes:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max((story.last_seen for story, _ in stories), default=datetime.now(UTC))
    _add(feed, id=str(address), title="newsburst stories", updated=updated.isoformat())
    _add(SubElement(feed, "author"), name="newsburst")
    SubElement(feed, "link", rel="self", href=printable(str(address)))
    SubElement(feed, "link", href=str(home))
    for story, event in stories:
        entry, name = SubElement(feed, "entry"), quote(story.id, safe="")
        told_by = SINGLE_SOURCE if story.single_source else counted(story.n_sources, "source")
        _add(
            entry,
            id=f"urn:newsburst:story:{name}",
            title=event.headline,
            published=story.first_seen.isoformat(),
            updated=story.last_seen.isoformat(),
            summary=f"{told_by}: {', '.join(event.segments)}",
        )
        SubElement(entry, "link", href=f"{home}#/story/{name}")
        if story.frame:
            SubElement(entry, "category", term=story.frame.type)
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


def _add(parent: Element, **texts: str) -> None:
    """Atom takes an element with no `type` as plain text, so readers run none of it."""
    for name, text in texts.items():
        SubElement(parent, name).text = _NOT_IN_XML.sub("", printable(text))
