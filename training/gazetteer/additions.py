"""What the sources lack, from additions.toml."""

import tomllib
from pathlib import Path

from newsburst.frames.places.gazetteer import Use
from training.gazetteer.wording import filed
from training.gazetteer.world import Area, territory_names

_LISTS = tomllib.loads(Path(__file__).with_name("additions.toml").read_text(encoding="utf-8"))
_USE_OF_LIST = {"names": Use.NAME, "acronyms": Use.ACRONYM, "codes": Use.CODE, "adjectives": Use.DERIVED}
_CONTINENTS = """001 002 003 005 009 011 013 014 015 017 021 029 030 034 035 039 142 143 145 150 151 154 155
    202 419 AQ EU"""


def add_to(areas: list[Area]) -> None:
    by_address: dict[str, Area] = {}

    def enter(area: Area) -> None:
        by_address.setdefault(f"{area.country}/{filed(area.name)}" if area.parent else area.country, area)
        by_address.setdefault(f"{area.country}/{filed(area.name)}/{area.kind}", area)

    def find(address: str) -> Area:
        country, *rest = address.split("/")
        return by_address["/".join([country, *map(filed, rest)])]

    for area in sorted(areas, key=lambda area: -area.fame):
        enter(area)
    for kind, fame in (("region", 6.2), ("town", 5.0)):
        for line in _LISTS[f"{kind}s"].strip().replace(",\n", ", ").splitlines():
            parent, lat, lon, names = line.split(maxsplit=3)
            above, listed = find(parent), _split(names)
            area = Area(listed[0], kind, above.country, above, float(lat), float(lon), fame, int(10**fame))
            area.names = [(name, Use.NAME) for name in listed]
            areas.append(area)
            enter(area)
    for table, use in _USE_OF_LIST.items():
        for address, names in _LISTS[table].items():
            area = find(address)
            area.names += [(name, use) for name in _split(names)]
            if use == Use.NAME:  # News has its own names only for what it names often.
                area.fame = max(area.fame, 6.4)


def nowhere() -> list[str]:
    continents = [name for code in _CONTINENTS.split() for name in territory_names(code)]
    return [*continents, *(name for names in _LISTS["nowhere"].values() for name in _split(names))]


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]
