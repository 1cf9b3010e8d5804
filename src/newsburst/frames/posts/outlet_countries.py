"""The country that each outlet usually reports from, learnt as the stream goes by."""

from collections import Counter
from collections.abc import Collection, Iterable
from zlib import crc32

from msgspec import Struct

from newsburst.frames.places.choice import place_in
from newsburst.frames.posts.claim import Claim

MOST_OUTLETS, REMEMBERED, LEAST = 2000, 9, 3


class OutletCountries(Struct):
    named_by: dict[int, list[str]] = {}
    """The countries that an author last named as a scene. The author heard last comes last.

    By a hash, so that no name outlives the author's posts.
    """

    def learn(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            if claim.author and (choice := place_in(claim.reading.passage, claim.reading.mentions, ())):
                named = [*self.named_by.pop(_key(claim.author), ()), choice.location.country]
                self.named_by[_key(claim.author)] = named[-REMEMBERED:]
                if len(self.named_by) > MOST_OUTLETS:
                    del self.named_by[next(iter(self.named_by))]

    def country_of(self, author: str | None) -> str | None:
        named = self.named_by.get(_key(author or ""), ())
        if len(named) < LEAST:
            return None
        [(country, count)] = Counter(named).most_common(1)
        return country if count >= max(LEAST, len(named) / 2) else None

    def forget(self, authors: Collection[str]) -> None:
        for author in authors:
            self.named_by.pop(_key(author), None)


def _key(author: str) -> int:
    return crc32(author.encode())
