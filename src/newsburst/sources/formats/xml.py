"""XML as sites and feed readers write it, which is often not well formed."""

import re
from typing import Any

from lxml import etree

from newsburst.sources.limits import NESTING, check_record_size, too_deep

# Any ampersand that XML does not define becomes text, so no entity is ever expanded.
_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_CDATA = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)


def xml_root(text: str) -> Any:
    """None where the text is no XML."""
    data = text.lstrip("\ufeff").lstrip().encode(errors="replace")
    check_record_size(len(data), "the XML")
    parts = _CDATA.split(data)
    parts[::2] = [_AMPERSAND.sub(b"&amp;", part) for part in parts[::2]]
    parser = etree.XMLParser(
        encoding="utf-8", recover=True, resolve_entities=False, no_network=True, remove_comments=True
    )
    try:
        root: Any = etree.fromstring(b"".join(parts), parser)
    except etree.XMLSyntaxError:
        return None
    if root is not None and root.xpath(f"boolean({'*/' * (NESTING - 1)}*)"):
        raise too_deep()
    return root
