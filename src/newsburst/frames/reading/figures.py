"""A text's one figure of each kind, from the roles that the reader gives its numbers."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from newsburst.frames.reading.network import AMOUNT, FIRST_TOLL, SCOPE
from newsburst.frames.reading.reader import Reading
from newsburst.frames.reading.scheme import AMOUNTS, ROLES, SCOPES
from newsburst.frames.values.counts import count_at, is_vague
from newsburst.model.frame import TOLLS

# A wrong toll is worse than none.
LEAST_CHANCE = 0.75
FAINT, MOST_CANDIDATES = 0.1, 5
_IMPLIED = {"one": 1, "two": 2, "vague": None}
WHOLE, TOTAL, ADDEND, PART, INCREMENT = range(len(SCOPES))
Scopes = dict[int | None, float]
"""The chance of each that counts, and under None the chance that a figure adds nothing to the toll."""


class Figure(NamedTuple):
    kind: str
    count: int | None  # type: ignore[assignment]
    """None for a vague amount."""
    first: int
    stop: int
    chance: float
    is_total: bool = False
    is_implied: bool = False
    """Told without a number: "driver killed"."""


def figures_of(reading: Reading, lang: str | None, kinds: Container[str] = TOLLS) -> list[Figure]:
    """Parts and increments are no toll, so they are left out."""
    peaks = reading.of_words[:, FIRST_TOLL:AMOUNT].max(axis=0, initial=0).tolist()
    likely = (kind for kind, peak in zip(TOLLS, peaks, strict=True) if peak >= LEAST_CHANCE)
    tolls = (_toll(reading, kind, lang) for kind in likely if kind in kinds)
    return [toll for toll in tolls if toll and toll.chance >= LEAST_CHANCE]


def _toll(reading: Reading, kind: str, lang: str | None) -> Figure | None:
    """The likeliest value, over every way in which the candidates may or may not count."""
    candidates = sorted(_candidates(reading, kind, lang), key=lambda one: -one[0].chance)[:MOST_CANDIDATES]
    if not candidates:
        return None
    figures, options = zip(*sorted(candidates, key=lambda one: one[0].first), strict=True)
    chances: dict[int | None, float] = defaultdict(float)
    likeliest: dict[int | None, Figure] = {}
    for way in product(*(scopes.items() for scopes in options)):
        scopes, odds = zip(*way, strict=True)
        if figure := _outcome(list(zip(figures, scopes, strict=True))):
            chance = prod(odds)
            chances[figure.count] += chance
            if figure.count not in likeliest or chance > likeliest[figure.count].chance:
                likeliest[figure.count] = figure._replace(chance=chance)
    if not chances:
        return None
    count = max(chances, key=chances.__getitem__)
    return likeliest[count]._replace(chance=chances[count])


def _outcome(scoped: list[tuple[Figure, int | None]]) -> Figure | None:
    """The greatest number, since it holds the others; failing that, a word."""
    counted = [(figure, scope) for figure, scope in scoped if scope is not None and figure.count]
    wholes = [figure._replace(is_total=scope == TOTAL) for figure, scope in counted if scope != ADDEND]
    if addends := [figure for figure, scope in counted if scope == ADDEND]:
        count, is_implied = sum(one.count or 0 for one in addends), all(one.is_implied for one in addends)
        wholes.append(addends[0]._replace(count=count, stop=addends[-1].stop, is_implied=is_implied))
    vague = [figure for figure, scope in scoped if scope is not None and not figure.count]
    stated = [figure for figure in wholes if not figure.is_implied]
    return (
        max(stated, key=lambda one: (one.count, one.is_total))
        if stated
        else next(iter([*vague, *wholes]), None)
    )


def _candidates(reading: Reading, kind: str, lang: str | None) -> Iterator[tuple[Figure, Scopes]]:
    column, stop = reading.of_words[:, ROLES.index(kind)], 0
    words = np.flatnonzero(column > FAINT).tolist()
    for first in words:
        if first < stop:
            continue
        stop = first + 1
        while stop in words and _continues(reading, stop):
            stop += 1
        word = first + int(column[first:stop].argmax())
        if figure := _figure(reading, Figure(kind, None, first, stop, float(column[word])), word, lang):
            stop = max(stop, figure.stop)
            chances = (figure.chance * reading.of_words[word, SCOPE : SCOPE + PART]).tolist()
            scopes: Scopes = {scope: chance for scope, chance in enumerate(chances) if chance > 0.02}
            yield figure, scopes | {None: 1 - sum(scopes.values())}


def _continues(reading: Reading, word: int) -> bool:
    """So "bus driver" is one candidate, but a number and a noun are two."""
    was_number, is_number = reading.of_words[word - 1 : word + 1, AMOUNT] > 0.5
    return bool(was_number == is_number) and reading.passage.gap(word) in ("", " ", "-")


def _figure(reading: Reading, marked: Figure, word: int, lang: str | None) -> Figure | None:
    """With the value of its likeliest word."""
    if is_vague(reading.passage, word):
        return marked
    amounts = dict(zip(AMOUNTS, reading.of_words[word, AMOUNT:SCOPE].tolist(), strict=True))
    # A word that holds digits may still stand for one victim, as "82enne" does.
    one = 0.0 if reading.passage.raw(word).isalpha() else amounts["one"]
    if one < 0.5 and (count := count_at(reading.passage, word, lang)):
        chance = marked.chance * (1 - one * (count.value > 1))
        return Figure(marked.kind, count.value, count.first, count.stop, chance)
    if amounts["number"] > 0.5:
        return None
    amount = max(_IMPLIED, key=amounts.__getitem__)
    return marked._replace(
        count=_IMPLIED[amount], chance=marked.chance * amounts[amount], is_implied=amount != "vague"
    )
