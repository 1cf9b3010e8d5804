"""Which Bluesky authors do not want to be shown. They say so on their profile, not on their posts."""

import re
import time
from collections.abc import Iterable, Mapping

import httpx
import msgspec
import polars as pl

from newsburst.sources.live.http import body_of, session
from newsburst.sources.live.source import OutageError
from newsburst.sources.platforms.bluesky import Author

PUBLIC_API = "https://public.api.bsky.app"
AUTHORS_A_REQUEST = 25
# The longest that Bluesky advises to cache an identity.
SECONDS_REMEMBERED = 86_400
# Any other name would have the whole request refused.
_DID = re.compile(r"did:[a-z]+:[\w.:%-]{0,500}[\w.-]", re.ASCII)


class _Answer(msgspec.Struct):
    profiles: list[Author]


class Profiles:
    def __init__(self, api: str | None) -> None:
        """Without an `api`, it knows only what it is told."""
        self._api = api
        self._is_hidden: dict[str | None, bool] = {}
        self._since = time.monotonic()

    def note(self, opt_outs: Mapping[str, bool]) -> None:
        for author, is_hidden in opt_outs.items():
            if is_hidden:
                self._is_hidden[author] = True
            else:  # A moderator's label may still stand.
                self._is_hidden.pop(author, None)

    def shown(self, posts: pl.DataFrame) -> pl.DataFrame:
        """Without those whose authors are already known to be hidden."""
        hidden = list(filter(self._is_hidden.get, posts["author"]))
        return posts.filter(~pl.col("author").is_in(hidden).fill_null(False)) if hidden else posts

    def hidden_among(self, authors: Iterable[str]) -> set[str]:
        """Asks about those that it does not know; raises `OutageError` if it gets no answer."""
        dids = set(filter(_DID.fullmatch, authors))
        if self._api and time.monotonic() - self._since > SECONDS_REMEMBERED:
            self._is_hidden, self._since = {}, time.monotonic()
        if self._api and (unknown := sorted(did for did in dids if did not in self._is_hidden)):
            with session() as client:
                for first in range(0, len(unknown), AUTHORS_A_REQUEST):
                    self._ask(client, unknown[first : first + AUTHORS_A_REQUEST])
        return set(filter(self._is_hidden.get, dids))

    def _ask(self, client: httpx.Client, dids: list[str]) -> None:
        url = f"{self._api}/xrpc/app.bsky.actor.getProfiles"
        with client.stream("GET", url, params={"actors": dids}) as response:
            try:
                profiles = msgspec.json.decode(body_of(response), type=_Answer).profiles
            except (ValueError, RecursionError):
                raise OutageError("the answer is not Bluesky's") from None
        # The answer leaves out an account that is gone or taken down.
        shown = {profile.did for profile in profiles if not profile.is_hidden}
        for did in dids:
            self._is_hidden.setdefault(did, did not in shown)
