"""A long text as readings of its stretches."""

from collections.abc import Sequence
from typing import NamedTuple

from newsburst.frames.reading.reader import Reading, glance, read
from newsburst.model.frame import Span
from newsburst.text.sentences import stretches_of
from newsburst.text.tokens import tokenise

STRETCH_WORDS = 64
# Past the lead, a stretch is read only if the skimmer leaves this chance that it tells of a disaster.
WORTH_READING = 0.2


class Excerpt(NamedTuple):
    start: int
    reading: Reading

    def span(self, first: int, stop: int, label: str, type: str | None = None) -> Span:
        start, end = self.reading.passage.extent(first, stop)
        return Span(
            self.start + start, self.start + end, label, self.reading.passage.quote(first, stop), type
        )


def excerpts_of(texts: Sequence[str]) -> list[list[Excerpt]]:
    """Each text's lead, and the later stretches that are worth reading."""
    stretches = [
        (owner, *one) for owner, text in enumerate(texts) for one in stretches_of(text, STRETCH_WORDS)
    ]
    if later := [text for _, start, text in stretches if start]:
        chances = iter(glance(tokenise(later)).disaster.tolist())
        stretches = [one for one in stretches if not one[1] or next(chances) > WORTH_READING]
    excerpts: list[list[Excerpt]] = [[] for _ in texts]
    for (owner, start, _), reading in zip(stretches, read([text for *_, text in stretches]), strict=True):
        excerpts[owner].append(Excerpt(start, reading))
    return excerpts
