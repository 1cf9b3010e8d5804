"""What the names of one text say of each other: "Paris, Texas", "Hyderabad ... Sindh"."""

from math import dist

from newsburst.frames.places.gazetteer import Location, location
from newsburst.frames.places.names import Readings
from newsburst.frames.places.points import POINTS

SURE = 5.2
"""The score from which a name is taken for a place."""
_UNRIVALLED = 2.0
_CLOSE, _STATE_WIDE = 1.0, 2.5
"""In degrees."""


def in_company(readings: Readings, others: list[Readings], qualifier: Readings) -> Readings:
    """An address settles a name. Otherwise a reading gains by the other name that fits it best.

    It loses where the text plainly names countries or states, and it lies in none of them.
    """
    if not (others or qualifier):
        return readings
    if addressed := {
        place: max(readings[place] + POINTS.in_state, SURE)
        for place in (readings if qualifier else ())
        if not qualifier.keys().isdisjoint(location(place).chain[1:-1])
    }:
        return addressed
    fellows = _fellows([*others, qualifier])
    plain = [area for area, doubt in _fellows(others) if not doubt and len(area.chain) <= 2]
    states = [area for area in plain if len(area.chain) == 2]
    settled = {}
    for place, score in readings.items():
        own = location(place)
        if plain and len(own.chain) > 1 and not any(_may_hold(area, own) for area in states or plain):
            score += POINTS.elsewhere
        else:
            score += _best_fit(own, fellows)
        settled[place] = score
    return settled


def with_witnesses(readings: Readings, witnesses: list[Readings]) -> Readings:
    """Names that are not the scene's may be of any other land, so they count for less."""
    fellows = _fellows(witnesses)
    return {
        place: score + POINTS.witness * _best_fit(location(place), fellows)
        for place, score in readings.items()
    }


def is_in_doubt(readings: Readings) -> bool:
    best = max([SURE + _UNRIVALLED / 2, *readings.values()])
    countries = {location(place).country for place, score in readings.items() if score > best - _UNRIVALLED}
    return len(countries) > 1 or best not in readings.values()


def are_within(one: Location, other: Location, degrees: float) -> bool:
    return dist((one.lat, one.lon), (other.lat, other.lon)) < degrees


def _fellows(names: list[Readings]) -> list[tuple[Location, float]]:
    """Their likely readings, and how far each falls short of being the sure one."""
    return [
        (location(place), doubt)
        for readings in names
        for best in [max([SURE, *readings.values()])]
        for place, score in readings.items()
        if (doubt := best - score) < POINTS.in_state
    ]


def _best_fit(own: Location, fellows: list[tuple[Location, float]]) -> float:
    return max([0, *(_fit(own, other) - doubt for other, doubt in fellows if other.country == own.country)])


def _fit(own: Location, other: Location) -> float:
    if len(other.chain) == 1 or len(own.chain) == 1:
        return POINTS.in_country
    if other.chain[-1] in own.chain[:-1] or own.chain[-1] in other.chain[:-1]:
        return POINTS.in_state
    return POINTS.near if are_within(own, other, _CLOSE) else POINTS.compatriot


def _may_hold(area: Location, own: Location) -> bool:
    """Some regions have no towns filed under them. A state's neighbours are its peers."""
    is_peer = len(own.chain) == 2 or are_within(area, own, _STATE_WIDE)
    return area.chain[-1] in own.chain or (area.country == own.country and is_peer)
