"""The words around a figure: what to quote of them, and whom they count."""

from datetime import datetime
from functools import cache

import numpy as np

from newsburst.frames.reading.figures import Figure
from newsburst.frames.reading.reader import Reading
from newsburst.kernels import Floats
from newsburst.model.frame import TOLLS, Report
from newsburst.text.sentences import sentence_around
from newsburst.text.tokens import BREAK
from newsburst.text.vectors.table import UNIT, text_vectors

REACH = 6
# The vectors carry these few words into every language.
_HARMS = ("dead killed toll", "injured wounded", "missing", "evacuated displaced")
_GROUPS = ("police", "officers", "soldiers", "children", "women", "workers", "students", "journalists")
LEAST_LIKENESS = 0.5


def report_of(
    figure: Figure,
    reading: Reading,
    source: str | None,
    time: datetime | None,
    id: str | None,
    link: str | None,
) -> Report:
    words, quote = wording_of(figure, reading), sentence_around(reading.passage, figure.first)
    texts = reading.passage.quote(*words), reading.passage.quote(*quote)
    return Report(figure.kind, figure.count or 0, texts[0], source, time, id, texts[1], link, figure.is_total)


def wording_of(figure: Figure, reading: Reading) -> tuple[int, int]:
    """The stretch from the figure to the nearby word that is most like its kind's name: "12 were killed"."""
    first, stop = sentence_around(reading.passage, figure.first)
    first, stop = max(first, figure.first - REACH), min(stop, figure.stop + REACH)
    likeness = reading.directions[first:stop] @ _meanings(_HARMS)[TOLLS.index(figure.kind)]
    away = np.abs(np.arange(first, first + len(likeness)) - figure.first)
    word = first + int((likeness * (1 - away / (3 * REACH))).argmax())
    return min(word, figure.first), max(word + 1, figure.stop)


def is_of_some(figure: Figure, reading: Reading) -> bool:
    """Whether it counts a named group, who may be only some of the victims: "driver", "two officers"."""
    following = reading.directions[figure.stop : figure.stop + 1]
    if (
        figure.is_implied
        or figure.is_total
        or not len(following)
        or reading.passage.flags[figure.stop] & BREAK
    ):
        return figure.is_implied
    return bool((_meanings(_GROUPS) @ following[0]).max() > LEAST_LIKENESS * UNIT)


@cache
def _meanings(words: tuple[str, ...]) -> Floats:
    return text_vectors(words)
