"""One post of a story, read when it is first asked about."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from newsburst.frames.posts.recall import recall
from newsburst.frames.reading.reader import Reading
from newsburst.model.frame import Span

_LEAD = 600
"""Characters kept of a long text; an article opens with its facts."""


class Claim(Struct, dict=True, array_like=True):
    id: str
    time: datetime
    author: str | None
    text: str
    source: int
    """Copies of one text share it."""
    link: str | None = None

    @cached_property
    def reading(self) -> Reading:
        return recall([self.text])[0]

    def span(self, first: int, stop: int, label: str, type: str | None = None) -> Span:
        passage = self.reading.passage
        return Span(*passage.extent(first, stop), label, passage.quote(first, stop), type, self.id)


def read_together(claims: Sequence[Claim]) -> None:
    """Far quicker than one by one."""
    if unread := [claim for claim in claims if "reading" not in vars(claim)]:
        for claim, reading in zip(unread, recall([claim.text for claim in unread]), strict=True):
            claim.reading = reading


def lead_of(text: str) -> str:
    return text if len(text) <= _LEAD else text[: text.rfind(" ", 0, _LEAD) + 1 or _LEAD]
