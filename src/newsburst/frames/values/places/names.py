"""The places that a name may stand for, before its setting is considered."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from newsburst.frames.values.places.gazetteer import Use, location, named
from newsburst.frames.values.places.spelling import sound_key, stems
from newsburst.frames.values.words import script_of

_OF_USE = {Use.VARIANT: -0.8, Use.CODE: -3.5}
_FLAPS = str.maketrans("डढডঢ", "ररরর")  # Between vowels they are romanised as "r": Siliguri, Kupwara.
_HEARTLANDS = {"bengali": (23.8, 89.0), "tamil": (11.0, 78.5)}
SOUTH_ASIA = ("IN", "BD", "PK", "NP", "LK", "AF")


class Name(NamedTuple):
    readings: list[tuple[int, Use, float]]
    """Each place, how the name belongs to it, and a score in the units of fame."""
    continues: bool
    common: bool


@lru_cache(maxsize=1 << 15)
def look_up(beginning: str, word: str, hashtag: bool) -> Name:
    """A name as it stands, or else without its ending, and in Indic scripts by its sound too.

    `beginning` is its earlier words, joined; only the last word inflects, except in Russian.
    """
    script = script_of(word)
    places, continues, common = named(beginning + word)
    common = common and not beginning
    forms = [word] if common or (script == "latin" and (places or not hashtag)) else [word, *stems(word)]
    for form in forms[1:]:
        if not places or script == "cyrillic":
            found = named(beginning + form)
            places += found.places
            if found.places or (found.common and script != "latin"):
                common = found.common and not beginning
    readings = [(place, use, location(place).fame + _OF_USE.get(use, 0)) for place, use in places]
    if len(readings) > 1 and any(fame >= 5 and use == Use.NAME for _, use, fame in readings):
        # Petrópolis is a city in Brazil, however great the one that once bore its name.
        readings = [(place, use, fame - 3 * (use == Use.VARIANT)) for place, use, fame in readings]
    if script not in ("latin", "cyrillic") and not common:
        for form in forms:
            for spelling in {form, form[0] + form[1:].translate(_FLAPS)}:
                key = sound_key([beginning, spelling], script == "tamil")
                found = named(key)
                continues |= found.continues and form == word
                # Short keys match by chance, and any match is a poor rival to a listed name.
                doubt = max(0.4, 0.7 * (7.6 - len(key))) + 0.4 * (script == "tamil") + 0.5 * bool(places)
                readings += [
                    (place, use, _fame_by_sound(place, key, script) - doubt) for place, use in found.places
                ]
    return Name(readings, continues, common)


def _fame_by_sound(place: int, key: str, script: str) -> float:
    """A famous place is hardly likelier to be meant by a word that only sounds like it; a far one less."""
    found = location(place)
    far = int(found.country not in SOUTH_ASIA and len(key) < (9 if len(found.chain) > 1 else 7))
    # Bengali and Tamil papers name a small town of another state together with that state.
    if len(found.chain) > 2 and script in _HEARTLANDS and len(key) < 9 and not far and found.fame < 6.3:
        far += dist((found.lat, found.lon), _HEARTLANDS[script]) > 5
    return min(found.fame, 3.3 + 0.4 * found.fame) - far
