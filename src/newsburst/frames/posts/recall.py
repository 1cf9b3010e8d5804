"""Readings of the latest texts. A sliding window, and the choice of a headline, ask for the same again."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from newsburst.frames.reading.reader import Reading, read

REMEMBERED = 2048


def recall(texts: Sequence[str], model: Literal["reader", "skimmer"] = "reader") -> list[Reading]:
    """As `read`. Those that are new are read together, which is far quicker."""
    cells = {text: _cell(text, model) for text in texts}
    if unread := [text for text, cell in cells.items() if not cell]:
        for text, reading in zip(unread, read(unread, model), strict=True):
            cells[text].append(reading)
    return [cells[text][0] for text in texts]


@lru_cache(REMEMBERED)
def _cell(text: str, model: str) -> list[Reading]:
    return []
