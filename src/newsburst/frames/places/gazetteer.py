"""The shipped gazetteer: three arrays that are mapped into memory, so opening it costs nothing.

`python -m training.gazetteer` rebuilds it; data/CARD.md names its sources.
"""

import zlib
from bisect import bisect_left
from enum import IntEnum
from functools import cache, lru_cache
from itertools import count, takewhile
from pathlib import Path
from struct import Struct
from typing import NamedTuple

import numpy as np

from newsburst.model.frame import Place

FOLDER = Path(__file__).parent / "data"
PLACE_ROW = Struct("<IihhB2sB")
"""Where its name starts, its parent, latitude, longitude, fame, country and the length of its name."""
# A key is 40 bits of a name's hash, then 3 for its use and 19 for the place.
_PLACE_BITS, _USE_BITS = 19, 3
_PER_NAME = 1 << _USE_BITS + _PLACE_BITS


class Use(IntEnum):
    NAME = 0
    VARIANT = 1
    """One of GeoNames' other names in Latin letters, which include former ones and nicknames."""
    SOUND = 2
    DERIVED = 3
    """An adjective, or an irregular case: "Nepali", "Polsce"."""
    ACRONYM = 4
    """Stands alone when in capitals: "NYC"."""
    CODE = 5
    """A state's abbreviation, which mostly follows a town: "Long Beach, CA"."""
    NOWHERE = 6
    """In no one country: "Africa", "Red Sea", "county"."""
    FREQUENCY = 7
    """In place of a place, ten times the word's Zipf frequency."""


class Location(NamedTuple):
    name: str
    country: str
    lat: float
    lon: float
    fame: float
    """About the logarithm of its population."""
    chain: tuple[int, ...]
    """Its country, state, district and itself, as far as it has them."""


class Named(NamedTuple):
    places: tuple[tuple[int, Use], ...]
    nowhere: bool
    frequency: float
    """On the Zipf scale, where 6 is once in a thousand words; 0 for a rare word."""


def key_of(name: str, use: int = 0, place: int = 0) -> int:
    data = name.encode()
    digest = zlib.crc32(data) << 8 | zlib.crc32(data[::-1]) & 0xFF
    return (digest << _USE_BITS | use) << _PLACE_BITS | place


def named(name: str) -> Named:
    """What a name stands for. It is `plain`, and its words are joined without spaces, as in a hashtag."""
    keys, lowest = _mapped("keys"), key_of(name)
    index = bisect_left(keys, lowest)
    if index == len(keys) or keys[index] - lowest >= _PER_NAME:
        return _UNKNOWN
    places, nowhere, frequency = [], False, 0.0
    while index < len(keys) and (rest := keys[index] - lowest) < _PER_NAME:
        use, place = divmod(rest, 1 << _PLACE_BITS)
        if use < Use.NOWHERE:
            places.append((place, _USES[use]))
        elif use == Use.NOWHERE:
            nowhere = True
        else:
            frequency = place / 10
        index += 1
    return Named(tuple(places), nowhere, frequency)


_USES, _UNKNOWN = tuple(Use), Named((), False, 0.0)


@lru_cache(maxsize=1 << 14)
def location(place: int) -> Location:
    start, parent, lat, lon, fame, country, length = PLACE_ROW.unpack_from(
        _mapped("places"), place * PLACE_ROW.size
    )
    name = str(_mapped("names")[start : start + length], "utf-8")
    above = location(parent).chain if parent >= 0 else ()
    return Location(name, country.decode(), lat / 100, lon / 100, fame / 10, (*above, place))


def is_country(place: Place) -> bool:
    return countries().get(place.country) == place.name


@cache
def countries() -> dict[str | None, str]:
    """They come first among the places."""
    return {
        found.country: found.name for found in takewhile(lambda x: len(x.chain) == 1, map(location, count()))
    }


@cache
def _mapped(name: str) -> memoryview:
    return memoryview(np.load(FOLDER / f"{name}.npy", mmap_mode="r"))
