"""Whether a text speaks of the disaster at hand."""

from math import dist

from newsburst.frames.places.choice import place_in
from newsburst.frames.places.gazetteer import is_country, location
from newsburst.frames.reading.reader import Reading
from newsburst.frames.reading.scheme import KINDS, are_kin
from newsburst.model.frame import Place

NEAR = 5
"""Degrees."""


def is_of_kind(reading: Reading, kind: str) -> bool:
    return float(reading.kinds[_KIN[kind]].sum()) > 0.3


def is_elsewhere(reading: Reading, place: Place | None) -> bool:
    """Whether it surely names another scene, and none that could be this one."""
    if place is None or place.lat is None or place.lon is None:
        return False
    could_be_here = any(
        found.country == place.country
        and (
            len(found.chain) == 1
            or dist((found.lat, found.lon), (place.lat, place.lon)) < NEAR
            or is_country(place)
        )
        for mention in reading.mentions
        for found in map(location, mention.readings)
    )
    return not could_be_here and place_in(reading.passage, reading.mentions, ()) is not None


_KIN = {kind: [at for at, other in enumerate(KINDS) if are_kin(kind, other)] for kind in KINDS}
