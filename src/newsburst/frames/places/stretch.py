"""What one stretch of words may name, given how the tagger marked each."""

import numpy as np

from newsburst.frames.places.gazetteer import location
from newsburst.frames.places.names import NO_NAME, Name, best_of, look_up, sounding_like
from newsburst.frames.places.points import POINTS
from newsburst.text.passage import fold
from newsburst.text.scripts import script_of
from newsburst.text.tokens import tokenise
from newsburst.text.vectors.table import are_known

WELL_KNOWN = 6.0
UNTAGGED, WEAK, TAGGED = range(3)
_SHORTEST_IN_TAG, _MOST_BYTES = 3, 12


def name_of(words: tuple[str, ...], folded: tuple[str, ...], tags: tuple[int, ...], hashtag: bool) -> Name:
    # Few neighbours belong to a name, and every form of each would be slow to try.
    name = look_up(folded, words[0].isupper(), inflected=all(tags) or all(map(str.istitle, words)))
    if len(words) == 1 and not name.readings and not name.nowhere:
        name = _inside(folded[0]) if hashtag else _head_of(words[0])
    elif hashtag and len(words) == 2 and name is NO_NAME:
        name = _acronym_in(*words)
    if name is not NO_NAME and not _is_credible(name, words, tags):
        name = NO_NAME
    if name is NO_NAME and min(tags) < TAGGED:
        return NO_NAME
    length = POINTS.byte * min(len("".join(folded).encode()), _MOST_BYTES)
    readings = {place: score + length for place, score in name.readings.items()}
    if min(tags) == TAGGED and not name.nowhere and _is_worth_a_guess(name, folded):
        doubt = POINTS.rival_sound * bool(readings)
        for place, score in sounding_like(folded).items():
            readings[place] = max(score + doubt, readings.get(place, 0))
    return Name(readings, name.nowhere)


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
    return NO_NAME


def _acronym_in(capitals: str, rest: str) -> Name:
    """A hashtag is cut before its last capital, which suits "#NSWFires" but not "#NSWfires"."""
    if not (capitals.isupper() and rest.istitle()):
        return NO_NAME
    name = look_up((fold(capitals + rest[0]),), capitals=True, inflected=False)
    return name if name.readings and not are_known(tokenise([rest]), np.zeros(1, np.int64))[0] else NO_NAME


def _head_of(word: str) -> Name:
    """The city that opens a Korean compound, such as its airport. Bukhansan is not in North Korea."""
    for length in range(len(word) - 1, 1, -1) if script_of(word) == "hangul" else ():
        readings = look_up((fold(word[:length]),), inflected=False).readings
        if best_of(readings) >= WELL_KNOWN - 1 and all(len(location(place).chain) > 1 for place in readings):
            return Name(readings)
    return NO_NAME
