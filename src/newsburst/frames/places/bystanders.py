"""The untagged names of a text, which help to settle the tagged ones."""

from collections.abc import Sequence
from functools import lru_cache

from newsburst.frames.places.gazetteer import location
from newsburst.frames.places.names import Readings, best_of, look_up
from newsburst.frames.places.stretch import WELL_KNOWN
from newsburst.text.passage import Passage, fold
from newsburst.text.tokens import BREAK, CAPITAL, HASHTAG, MENTION, NUMBER, PARTICLE, UNSPACED

Words = tuple[str, ...]
_BEFORE_AN_AREA = (",", "(", "/", "-", ".,")
_LONGEST = 3


def qualifier_at(passage: Passage, first: int) -> Words:
    """The words that may name the area of the town before them: "Lima, OH", "Niterói (RJ)", "Lima OH"."""
    flags = passage.flags
    if first == len(flags) or not flags[first] & CAPITAL:
        return ()
    is_code = passage.raw(first).isupper() and not passage.raw(first - 1).isupper()
    if not is_code and passage.gap(first).strip() not in _BEFORE_AN_AREA:
        return ()
    stop = first + 1
    while stop < min(first + _LONGEST, len(flags)) and not flags[stop] & BREAK:
        stop += 1
    return tuple(map(passage.raw, range(first, stop)))


@lru_cache(maxsize=1 << 12)
def area_named(words: Words) -> tuple[int, Readings]:
    """How many of the words name a country, state or district, and which."""
    for length in range(len(words), 0, -1):
        readings = look_up(tuple(map(fold, words[:length])), True, length == 1).readings
        areas = {place: score for place, score in readings.items() if len(location(place).chain) <= 3}
        if areas and not words[length - 1].islower():
            return length, areas
    return 0, {}


def witnesses_in(passage: Passage, is_taken: Sequence[bool]) -> tuple[Words, ...]:
    """The well-known names among the words that are not taken."""
    found, stop = [], 0
    words = [
        word
        if not taken
        and not flag & (NUMBER | MENTION | PARTICLE)
        and (not (word := passage.raw(at)).islower() or flag & HASHTAG)
        else ""
        for at, (flag, taken) in enumerate(zip(passage.flags, is_taken, strict=True))
    ]
    for first, word in enumerate(words):
        if word and first >= stop:
            reach = first + 1
            most = min(first + _LONGEST - (not passage.flags[first] & UNSPACED), len(words))
            while reach < most and words[reach] and not passage.flags[reach] & BREAK:
                reach += 1
            if name := _well_known(tuple(words[first:reach])):
                found.append(name)
                stop = first + len(name)
    return tuple(found)


def readings_of(witness: Words) -> Readings:
    return look_up(witness).readings


@lru_cache(maxsize=1 << 16)
def _well_known(words: Words) -> Words:
    """The longest such name that they start with, folded."""
    name = tuple(map(fold, words))
    while len("".join(name)) > 1:
        if (
            best_of((found := look_up(name, inflected=len(name) == 1)).readings) >= WELL_KNOWN
            and not found.derived
        ):
            return name
        name = name[:-1]
    return ()
