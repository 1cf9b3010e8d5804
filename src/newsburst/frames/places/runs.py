"""Cutting a run of tagged words into names. The tagger may be off by a word, and two names may touch."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from newsburst.frames.places.company import are_within
from newsburst.frames.places.gazetteer import location
from newsburst.frames.places.names import NO_NAME, Readings, best_of, look_up
from newsburst.frames.places.points import POINTS
from newsburst.frames.places.stretch import TAGGED, UNTAGGED, WEAK, WELL_KNOWN, name_of
from newsburst.text.passage import fold

_WORTH = {UNTAGGED: 3.0, WEAK: 4.0, TAGGED: 5.0}
"""What a name gains over those inside it by one more word: "New Mexico" is the less famous."""
_LONGEST, _LEAST = 9, 2


class RunName(NamedTuple):
    first: int
    stop: int
    name: str
    readings: Readings


@lru_cache(maxsize=1 << 15)
def names_in(words: tuple[str, ...], tags: tuple[int, ...], hashtag: bool) -> list[RunName]:
    """The names among words as written, in order."""
    taken: set[int] = set()
    chosen = []
    for _, option in sorted(_options(words, tags, hashtag), key=lambda ranked: -ranked[0]):
        if taken.isdisjoint(range(option.first, option.stop)):
            taken.update(range(option.first, option.stop))
            chosen.append(option)
    holders = {word: option for option in chosen for word in range(option.first, option.stop)}
    found = []
    for own in sorted(chosen):
        first, stop, name, readings = own
        is_part = not hashtag and any(
            word not in holders or not _accounts_for(holders[word], own)
            for word in (first - 1, stop)
            if 0 <= word < len(tags) and tags[word] == TAGGED
        )
        if stop not in holders and stop < len(words) and _is_a_person(own, words[stop]):
            continue
        # One Han character stands for a country only on its own.
        if readings and (len(name) > 1 or not is_part):
            evidence = POINTS.partial * is_part + POINTS.tagged * (TAGGED in tags[first:stop])
            found.append(
                RunName(first, stop, name, {place: score + evidence for place, score in readings.items()})
            )
    return found


def _accounts_for(other: RunName, own: RunName) -> bool:
    """Whether a neighbour is a name of its own beside this one, or a word such as "county"."""
    if not other.readings or best_of(other.readings) >= WELL_KNOWN:
        return True
    return any(are_within(location(one), location(two), 1) for one in own.readings for two in other.readings)


def _is_a_person(own: RunName, following: str) -> bool:
    """Many first names and surnames are small towns, but seldom two that lie together."""
    if best_of(own.readings) >= WELL_KNOWN or not following.istitle():
        return False
    readings = look_up((fold(following),), inflected=False).readings
    return best_of(readings) > _LEAST and not _accounts_for(RunName(0, 0, following, readings), own)


def _options(words: tuple[str, ...], tags: tuple[int, ...], hashtag: bool) -> Iterator[tuple[float, RunName]]:
    folded = tuple(map(fold, words))
    for first in range(len(words)):
        for stop in range(first + 1, min(first + _LONGEST, len(words)) + 1):
            own = tags[first:stop]
            name = name_of(words[first:stop], folded[first:stop], own, hashtag) if any(own) else NO_NAME
            if name is NO_NAME:
                continue
            readings, nowhere, _ = name
            if nowhere and tags.count(TAGGED) > own.count(TAGGED):
                readings = {}  # "Island" is Iceland only on its own.
            if nowhere or best_of(readings) > _LEAST:
                worth = max(best_of(readings), WELL_KNOWN * nowhere) + sum(_WORTH[tag] for tag in own)
                yield worth, RunName(first, stop, fold("".join(words[first:stop])), readings)
