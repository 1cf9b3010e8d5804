"""From what the user typed to sources."""

import logging
import os
import re
from collections.abc import Sequence
from datetime import timedelta
from hashlib import blake2b
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.sources.formats.opml import is_opml, listed_addresses
from newsburst.sources.live.source import Source
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import counted

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
CHOICES = "give bluesky, mastodon:SERVER, a feed's URL, an OPML list, - or a file"


def is_file(typed: str) -> bool:
    """Whether it is replayed rather than followed. A pipe is followed."""
    is_service = typed.lower().partition(":")[0] in ("bluesky", "mastodon")
    return not (typed == "-" or is_service or _SCHEME.match(typed) or Path(typed).is_fifo())


def is_feed(typed: str) -> bool:
    return typed.lower().startswith(("http://", "https://"))


def is_web_address(typed: str) -> bool:
    return is_feed(typed) and _parsed(typed) is not None


def with_listed_feeds(typed: Sequence[str], encoding: str | None) -> list[str]:
    """The feeds of each OPML list in its place."""
    return [source for one in typed for source in _listed(one, encoding) or [one]]


def _listed(path: str, encoding: str | None) -> list[str]:
    if not (is_file(path) and is_opml(Path(path))):
        return []
    # Someone else may have written the list, so it cannot name a file or a service.
    listed = listed_addresses(Path(path), encoding)
    if not (feeds := list(filter(is_web_address, listed))):
        raise NewsburstError(f"{path}: the list names no feed; each needs an xmlUrl that starts with http.")
    if others := len(listed) - len(feeds):
        said = f"{path}: passed over {counted(others, 'entry')}"
        logging.getLogger("newsburst").warning("%s whose xmlUrl is no web address.", said)
    return feeds


def choose_sources(
    typed: Sequence[str], options: ReadOptions, past: timedelta, poll: timedelta
) -> list[Source]:
    """`past` is how much of the stream to ask for where it can be replayed."""
    servers = {_mastodon_url(one).netloc for one in typed if one.lower().startswith("mastodon")}
    sources = [_source(one, options, past, poll, len(servers) == 1) for one in dict.fromkeys(typed)]
    return list({source.name: source for source in sources}.values())


def _source(typed: str, options: ReadOptions, past: timedelta, poll: timedelta, one_server: bool) -> Source:
    kind, _, rest = typed.partition(":")
    kind = kind.lower()
    if kind in ("bluesky", "ws", "wss"):
        server = (
            None if typed.lower() == "bluesky" else _url(rest if kind == "bluesky" else typed, "wss", "ws")
        )
        return _bluesky(server, past)
    if kind == "mastodon":
        return _mastodon(_mastodon_url(typed), one_server, options.include_private)
    if is_feed(typed):
        from newsburst.sources.live.feed import Feed

        return Feed(_shown(_url(typed, "https", "http")), typed, poll, options)
    if _SCHEME.match(typed):
        raise UsageError(f"Cannot watch a {kind}:// address; {CHOICES}.")
    from newsburst.sources.live.lines import Lines

    return Lines(typed, options)


def _bluesky(server: SplitResult | None, past: timedelta) -> Source:
    from newsburst.sources.live.bluesky import PUBLIC_SERVERS, Bluesky
    from newsburst.sources.live.profiles import PUBLIC_API

    name, api = f"bluesky:{_shown(server)}" if server else "bluesky", os.environ.get("BLUESKY_API", "")
    if api and not is_web_address(api):
        raise UsageError(f"BLUESKY_API is no web address; write it like {PUBLIC_API}.")
    if not server or (server.hostname or "").endswith(".bsky.network"):
        api = api or PUBLIC_API
    elif not api:  # Such a server may carry another network, or be all that this machine can reach.
        said = f"{name}: authors' opt-outs are not looked up; for that, set BLUESKY_API={PUBLIC_API}"
        logging.getLogger("newsburst").warning("%s", said)
    return Bluesky(name, [server.geturl()] if server else PUBLIC_SERVERS, past, api.rstrip("/") or None)


def _mastodon_url(typed: str) -> SplitResult:
    return _url(typed.partition(":")[2], "https", "http")


def _mastodon(url: SplitResult, one_server: bool, include_private: bool) -> Source:
    from newsburst.sources.live.mastodon import Mastodon

    # A hashtag may hold combining marks and joiners, which are no word characters to `re`.
    path = re.fullmatch(r"/?|/public/?|/tags/([\w\x80-\U0010ffff]+)/?", unquote(url.path))
    if not path or url.query or url.username:
        raise UsageError(
            "Name a Mastodon server like mastodon:example.social or mastodon:example.social/tags/NAME, "
            "and put its token in MASTODON_TOKEN."
        )
    # A token belongs to one server, and must not be shown to the others.
    own = "MASTODON_TOKEN_" + re.sub(r"\W", "_", url.hostname or "").upper()
    token = (os.environ.get(own) or (os.environ.get("MASTODON_TOKEN", "") if one_server else "")).strip()
    if not (token.isascii() and token.isprintable()):
        raise UsageError("The Mastodon token holds characters that no token has; copy it again.")
    name = f"mastodon:{url.netloc}" + (f"/tags/{path[1]}" if path[1] else "")
    return Mastodon(name, f"{url.scheme}://{url.netloc}", path[1], token or None, include_private)


def _url(typed: str, secure: str, plain: str) -> SplitResult:
    url = _parsed(typed if "://" in typed else f"{secure}://{typed}")
    if not url or url.scheme not in (secure, plain):
        raise UsageError(f"A source's address is not valid; write it like {secure}://example.org/path.")
    return url


def _parsed(address: str) -> SplitResult | None:
    try:
        url = urlsplit(address)
        return url if url.hostname and url.hostname.encode("idna") and url.port != 0 else None
    except ValueError:
        return None


def _shown(url: SplitResult) -> str:
    """Without a password, a query or what looks like a token. A digest tells such addresses apart."""
    path = re.sub(r"(?=[^\W_]*\d)[^\W_]{16,}", "…", url.path)
    shown = url.netloc.rpartition("@")[2] + path
    if url.query or path != url.path:
        shown += f" ({blake2b(f'{url.path}?{url.query}'.encode(), digest_size=4).hexdigest()})"
    return shown
