"""OPML, in which feed readers export their subscriptions."""

import re
from pathlib import Path

from newsburst.sources.formats.xml import xml_root
from newsburst.sources.opening import read_text

# Nothing but a declaration, a doctype and comments may come before the root.
_OPML = re.compile(r"\W*(?:[?!][^<]*<)*opml\b", re.IGNORECASE)


def is_opml(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_OPML.match(file.read(4096).replace(b"\0", b"").decode("ascii", "ignore")))


def listed_addresses(path: Path, encoding: str | None = None) -> list[str]:
    """Those in folders too, but not those that are commented out."""
    root = xml_root(read_text(path, encoding))
    outlines = [] if root is None else root.xpath("//*[not(ancestor-or-self::*[@isComment='true'])]")
    addresses = (value for one in outlines for name, value in one.items() if name.lower() == "xmlurl")
    return [
        one.strip().replace("feed://", "http://", 1).removeprefix("feed:") for one in addresses if one.strip()
    ]
