"""What the items of all feeds have in common."""

import re
from urllib.parse import urljoin

from newsburst.sources.outlets import HOST, PLATFORM
from newsburst.sources.platforms.platform import Row


class Item(Row, gc=False):
    updated: str | None = None
    """When it was last revised, as written."""


def joined(title: str, body: str) -> str:
    return body if body.startswith(title) else f"{title}\n{body}".strip()


def source_of(link: str | None, byline: str | None, feed_title: str | None) -> str | None:
    """A feed is one outlet, unless it is a platform's and holds the posts of many."""
    host = re.match(HOST, link or "")
    is_post = host and re.match(PLATFORM, host[1])
    return (byline if is_post else None) or feed_title or byline or (host[1] if host else None)


def resolved(*addresses: str | None) -> str | None:
    """The last address, with each taken relative to the one before."""
    whole = ""
    try:
        for address in addresses:
            whole = urljoin(whole, (address or "").strip())
    except ValueError:
        return None
    return whole or None
