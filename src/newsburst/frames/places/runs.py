"""Cutting a run of tagged words into names. The tagger may be off by a word, and two names may touch."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from newsburst.frames.places.gazetteer import location
from newsburst.frames.places.names import Name, Readings, best_of, look_up, sounding_like
from newsburst.frames.places.points import POINTS
from newsburst.text.passage import fold

WELL_KNOWN = 6.0
UNTAGGED, WEAK, TAGGED = range(3)
_WORTH = {UNTAGGED: 3.0, WEAK: 4.0, TAGGED: 5.0}
"""What a name gains over those inside it by one more word: "New Mexico" is the less famous."""
_LONGEST, _SHORTEST_IN_TAG, _MOST_BYTES = 9, 3, 12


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
    states = {location(place).chain[:2] for place in other.readings}
    return any(location(place).chain[:2] in states for place in own.readings)


def _options(words: tuple[str, ...], tags: tuple[int, ...], hashtag: bool) -> Iterator[tuple[float, RunName]]:
    folded = tuple(map(fold, words))
    for first in range(len(words)):
        for stop in range(first + 1, min(first + _LONGEST, len(words)) + 1):
            own, text = tags[first:stop], "".join(folded[first:stop])
            if not any(own):
                continue
            # Few neighbours belong to a name, and every form of each would be slow to try.
            inflected = all(own) or all(map(str.istitle, words[first:stop]))
            name = look_up(folded[first:stop], words[first].isupper(), inflected)
            if hashtag and stop == first + 1 and not name.readings:
                name = _inside(text)
            if not _is_credible(name, words[first:stop], own):
                name = Name({})
            elif name.nowhere and tags.count(TAGGED) > own.count(TAGGED):
                name = Name({}, nowhere=True)  # "Island" is Iceland only on its own.
            length = POINTS.byte * min(len(text.encode()), _MOST_BYTES)
            readings = {place: score + length for place, score in name.readings.items()}
            if min(own) == TAGGED and not name.nowhere and _is_worth_a_guess(name, folded[first:stop]):
                for place, score in sounding_like(folded[first:stop]).items():
                    readings[place] = max(
                        score + POINTS.rival_sound * bool(name.readings), readings.get(place, 0)
                    )
            if name.nowhere or best_of(readings) > 2:
                worth = max(best_of(readings), WELL_KNOWN * name.nowhere) + sum(_WORTH[tag] for tag in own)
                yield worth, RunName(first, stop, text, readings)


def _is_credible(name: Name, words: tuple[str, ...], tags: tuple[int, ...]) -> bool:
    """Only a well-known name may be weakly tagged. Only a region takes in untagged lower-case words."""
    if TAGGED not in tags:
        return name.nowhere or (best_of(name.readings) >= WELL_KNOWN and len("".join(words)) > 1)
    if any(word.islower() for word, tag in zip(words, tags, strict=True) if tag == UNTAGGED):
        is_lower_case = all(map(str.islower, words))
        return name.nowhere or any(
            score > WELL_KNOWN - 1 and (is_lower_case or len(location(place).chain) <= 2)
            for place, score in name.readings.items()
        )
    return True


def _is_worth_a_guess(name: Name, words: tuple[str, ...]) -> bool:
    """Two known names that touch are not a third that sounds like them."""
    if len(words) == 1:
        return not (name.readings and words[0].isascii())
    return all(best_of(look_up((word,)).readings) < WELL_KNOWN for word in words)


def _inside(tag: str) -> Name:
    """The longest well-known name that opens or closes a hashtag in lower case: "#bostonmarathon"."""
    for length in range(min(len(tag) - 2, 20), _SHORTEST_IN_TAG - 1, -1):
        for part in tag[:length], tag[-length:]:
            name = look_up((part,), inflected=False)
            if best_of(name.readings) >= WELL_KNOWN - 0.2 * (length - 5) and (length > 5 or not name.derived):
                return name
    return Name({})
