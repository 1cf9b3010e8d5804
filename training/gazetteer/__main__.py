"""Rebuild the gazetteer: python -m training.gazetteer

Needs the `gazetteer` extra and Debian's `unicode-cldr-core`. `--share` says where the latter is.
"""

import argparse
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from newsburst.frames.places.gazetteer import FOLDER, PLACE_ROW, Use, key_of
from newsburst.frames.places.sounds import HOMELANDS, LEVANT, SOUTH_ASIA, Ear, ear_of, sound_key
from training.gazetteer.additions import add_to, nowhere
from training.gazetteer.derived import derived_names, frequent_words
from training.gazetteer.subdivisions import name_subdivisions
from training.gazetteer.wording import filed, write_han_variants
from training.gazetteer.world import Area, folder_of, gather

_HEARD_ABROAD = {Ear.LETTERS: 30_000, Ear.TAMIL: 200_000, Ear.ABJAD: 50_000, Ear.SYLLABLES: 50_000}
"""From how many people a place is filed by its sound."""
_EVERYDAY = 4.2
"""The Zipf frequency from which a word is filed as frequent though no place bears it."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    write_han_variants(folder_of("opencc"))
    areas = gather()
    areas += name_subdivisions(parser.parse_args().share / "unicode" / "cldr", areas)
    add_to(areas)
    _write(areas)


def _write(areas: list[Area]) -> None:
    words = frequent_words()
    for area, word in derived_names(areas, list(words), nowhere()):
        area.names.append((word, Use.DERIVED))
    assert len(areas) < 1 << 19
    keys = {key for number, area in enumerate(areas) for key in _keys(area, number)}
    keys.update(key_of(filed(name), Use.NOWHERE) for name in nowhere())
    borne = {filed(name) for area in areas for name, _ in area.names}
    frequencies = {filed(word): zipf for word, zipf in sorted(words.items(), key=lambda item: item[1])}
    keys.update(
        key_of(word, Use.FREQUENCY, round(10 * zipf))
        for word, zipf in frequencies.items()
        if zipf >= _EVERYDAY or (zipf >= 3 and word in borne)
    )
    np.save(FOLDER / "keys.npy", np.array(sorted(keys), np.uint64))
    _write_places(areas)
    size = sum(path.stat().st_size for path in FOLDER.glob("*.npy"))
    print(f"{len(areas):,} places, {len(keys):,} keys, {size / 1e6:.1f} MB")


def _keys(area: Area, number: int) -> Iterator[int]:
    uses: dict[str, Use] = {}
    for name, use in area.names:
        if key := filed(name):
            uses[key] = min(use, uses.get(key, use))
    ears = [
        ear
        for ear, least in _HEARD_ABROAD.items()
        if area.population >= least or area.country in HOMELANDS[ear] or not area.parent
    ]
    for name, use in uses.items():
        yield key_of(name, use, number)
        if ears and (use == Use.NAME or (use == Use.VARIANT and _is_respelling(name, area))):
            for ear in ears:
                if (name.isascii() or ear == ear_of(name)) and len(sound := sound_key(name, ear)) > 3:
                    yield key_of(sound, Use.SOUND, number)


def _is_respelling(name: str, area: Area) -> bool:
    """Tells "Darjeeling" for Darjiling from nicknames, codes and historical names."""
    return area.country in SOUTH_ASIA + LEVANT and SequenceMatcher(None, name, filed(area.name)).ratio() > 0.7


def _write_places(areas: list[Area]) -> None:
    number_of = {area: number for number, area in enumerate(areas)}
    rows, names = bytearray(), bytearray()
    for area in areas:
        name = area.name.encode()
        if area.country in SOUTH_ASIA:  # Its press leaves out GeoNames' macrons.
            name = unicodedata.normalize("NFD", area.name).encode("ascii", "ignore")
        figures = round(area.lat * 100), round(area.lon * 100), round(area.fame * 10)
        parent = number_of.get(area.parent, -1)
        rows += PLACE_ROW.pack(len(names), parent, *figures, area.country.encode(), len(name))
        names += name
    np.save(FOLDER / "places.npy", np.frombuffer(rows, np.uint8))
    np.save(FOLDER / "names.npy", np.frombuffer(names, np.uint8))


if __name__ == "__main__":
    main()
