"""The places that some words may stand for, before their setting is considered."""

from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from newsburst.frames.places.gazetteer import Named, Use, location, named
from newsburst.frames.places.points import POINTS
from newsburst.frames.places.sounds import HOMELANDS, Ear, ear_of, sound_key
from newsburst.frames.places.spelling import plain
from newsburst.text.affixes import bare_forms

Readings = dict[int, float]
"""The score of each place, in the units of fame: one point is ten times the population."""

_NOWHERE = -3.0
_FAME_OVER_FREQUENCY = 1.0
"""A place is about this much more famous than its name is frequent. Any more use is as an everyday word."""
_CLEAR_SOUND = 9
"""The length from which a key hardly matches by chance."""
_FLAPS = str.maketrans("डढডঢ", "ररরর")  # Between vowels they are romanised as "r": Siliguri, Kupwara.
_SHORTENED = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}
_RESPELT = _SHORTENED | {long: short for short, long in _SHORTENED.items()}
_MOST_FORMS = 100


class Name(NamedTuple):
    readings: Readings
    nowhere: bool = False
    """It names a continent, a sea, a direction or a kind of place."""
    derived: bool = False
    """It is only an adjective, or the like."""


# Most words name nothing. One answer for them all keeps the caches small, and the garbage collector quick.
NO_NAME = Name({})


def look_up(words: tuple[str, ...], capitals: bool = False, inflected: bool = True) -> Name:
    """Folded words as they stand, and if `inflected`, without their prefixes and endings."""
    if not inflected:
        found = named(plain("".join(words)))
        if not (found.places or found.nowhere):
            return NO_NAME
    return scored(words, capitals, inflected)


@lru_cache(maxsize=1 << 16)
def scored(words: tuple[str, ...], capitals: bool, inflected: bool) -> Name:
    frequency, entries = _entries(words, inflected)
    if not entries:
        return NO_NAME
    readings: Readings = {}
    nowhere, uses = False, set()
    for is_stem, found in entries:
        best = best_of(readings)
        if is_stem and best > 4 and words[-1].isascii():
            break  # Indiana is no case of India.
        nowhere |= found.nowhere and best < 6
        doubt = _NOWHERE * nowhere
        if is_stem:
            doubt += POINTS.inflected_latin if words[-1].isascii() else POINTS.inflected
            doubt += POINTS.rival * (best > 4)
        for place, use in found.places:
            if use in (Use.ACRONYM, Use.CODE):
                is_unmistakable = use == Use.ACRONYM and len("".join(words)) > 2 and frequency < 5
                if is_stem or not (capitals or is_unmistakable):
                    continue
                score = _score(place, use, found, 0)
            else:
                score = _score(place, use, found, frequency) + doubt
            readings[place] = max(score, readings.get(place, 0))
            uses.add(use)
    return Name(readings, nowhere, uses == {Use.DERIVED})


@lru_cache(maxsize=1 << 13)
def sounding_like(words: tuple[str, ...]) -> Readings:
    name = "".join(words)
    readings: Readings = {}
    if ear := ear_of(name):
        heard = getattr(POINTS, ear.name.lower()) + POINTS.latin_sound * name.isascii()
        heard += POINTS.everyday * max(0, _entries(words, True)[0] - 4)
        for is_stem, length, place in _homophones(words, ear):
            found = location(place)
            # A famous place is hardly likelier to be meant by a word that only sounds like it.
            score = heard + min(found.fame, 3.3 + 0.4 * found.fame) + POINTS.sound * min(length, _CLEAR_SOUND)
            score += POINTS.inflected * is_stem + POINTS.foreign_sound * (found.country not in HOMELANDS[ear])
            readings[place] = max(score, readings.get(place, 0))
    return readings


def best_of(readings: Readings) -> float:
    return max(readings.values()) if readings else 0


def _entries(words: tuple[str, ...], inflected: bool) -> tuple[float, list[tuple[bool, Named]]]:
    """A lone word's frequency; and what each form stands for, after whether it is only a stem."""
    entries = list(map(named, _forms(words) if inflected else [plain("".join(words))]))
    frequency = entries[0].frequency * (len(words) == 1)
    return frequency, [(at > 0, found) for at, found in enumerate(entries) if found.places or found.nowhere]


@lru_cache(maxsize=1 << 14)
def _homophones(words: tuple[str, ...], ear: Ear) -> list[tuple[bool, int, int]]:
    """Each place, after whether only a stem sounds like it, and the length of their key."""
    forms = _forms(words)
    return [
        (at > 0, len(key), place)
        for at, form in enumerate(forms[:1] if forms[0].isascii() else forms)
        for key in sorted({sound_key(name, ear) for name in (form, form[0] + form[1:].translate(_FLAPS))})
        for place, _ in named(key).places
    ]


def _forms(words: tuple[str, ...]) -> list[str]:
    """Every word may inflect, as in "Нижнем Новгороде"."""
    return list(map("".join, islice(product(*map(_forms_of_word, words)), _MOST_FORMS)))


@lru_cache(maxsize=1 << 15)
def _forms_of_word(word: str) -> tuple[str, ...]:
    forms = word, _RESPELT.get(word, word), *bare_forms(word)
    return tuple({plain(form) or form: None for form in forms})


def _score(place: int, use: Use, found: Named, frequency: float) -> float:
    fame = location(place).fame
    score = fame + POINTS.everyday * max(0, frequency + _FAME_OVER_FREQUENCY - fame)
    if use == Use.VARIANT:
        bearers = (location(other) for other, own in found.places if own == Use.NAME)
        return score + POINTS.variant + POINTS.outshone * any(other.fame >= 5 for other in bearers)
    if len(location(place).chain) > 2 and len(location(found.places[0][0]).chain) == 1:
        return score + POINTS.outshone  # Countries come first among the places.
    return score + POINTS.derived * (use == Use.DERIVED) + POINTS.code * (use == Use.CODE)
