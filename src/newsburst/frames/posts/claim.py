"""What one text says, read as far as it is asked."""

from datetime import datetime
from functools import cached_property

from msgspec import Struct

from newsburst.frames.posts.cues import FAINT, Signs, signs_in
from newsburst.frames.values.places.mentions import Mention, mentions_in
from newsburst.frames.values.words import Words
from newsburst.model.frame import Span

_LEAD = 600
"""Characters read of a long text; an article opens with its facts."""


class Claim(Struct, dict=True, array_like=True):
    id: str
    time: datetime
    author: str | None
    text: str
    source: int
    """Copies of one text share it."""

    @cached_property
    def words(self) -> Words:
        return Words(self.text)

    @cached_property
    def signs(self) -> Signs:
        return signs_in(self.words)

    @cached_property
    def kinds(self) -> set[str]:
        return {cue.kind for cue in self.signs.cues if cue.weight > FAINT}

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.words)

    def span(self, first: int, stop: int, label: str, type: str | None = None) -> Span:
        return Span(*self.words.extent(first, stop), label, self.words.quote(first, stop), type, self.id)


def lead_of(text: str) -> str:
    return text if len(text) <= _LEAD else text[: text.rfind(" ", 0, _LEAD) + 1 or _LEAD]
