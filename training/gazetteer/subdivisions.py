"""ISO's subdivisions, which give states and districts their codes and their names in other languages."""

import json
import re
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from lxml import etree

from newsburst.frames.places.gazetteer import Use
from training.gazetteer.wording import LANGUAGES, bare, filed
from training.gazetteer.world import Area, folder_of

_CODES_IN_USE = ("US", "CA", "AU", "BR", "IT")
_OTHER_NAME = re.compile(r"([^,( ][^,(]*) \((?:eng|ara|heb|kor|zho|jpn|rus|ukr)\)")


def name_subdivisions(cldr: Path, areas: list[Area]) -> list[Area]:
    """Returns those that GeoNames lacks."""
    translations = defaultdict(list)
    for lang in [*LANGUAGES, "yue"]:  # Cantonese has the names of Hong Kong's press.
        for element in etree.parse(cldr / "common" / "subdivisions" / f"{lang}.xml").iter("subdivision"):
            translations[element.get("type")].append(element.text)
    countries = {area.country: area for area in areas if area.kind == "country"}
    known: dict[tuple[str, str], Area] = {}
    regions = (area for area in areas if area.kind == "region")
    for area in sorted(regions, key=lambda area: (len(area.chain()), -area.population)):
        known.setdefault((area.country, filed(area.name)), area)

    def find(code: str, names: list[str]) -> Area | None:
        return next(filter(None, (known.get((code, filed(bare(name)))) for name in names)), None)

    added = []
    for code, rows in json.loads((folder_of("iso3166_2") / "iso3166-2.json").read_bytes()).items():
        for iso, row in rows.items() if code in countries else ():
            translated = translations[iso.replace("-", "").lower()]
            official = [row["name"], *_OTHER_NAME.findall(row["localOtherName"] or "")]
            area, its_own = find(code, translated), find(code, official)
            if area and its_own and not set(area.chain()[1:]) & set(its_own.chain()):
                area.call(*translated)  # ISO has renumbered the country since.
                continue
            area = area or its_own or _placed([*translated, *official], row, countries[code])
            if area:
                added += [] if area.towns else [area]
                area.call(*translated, official[0])
                area.call(*official[1:], use=Use.VARIANT)
                if code in _CODES_IN_USE and iso[3:].isalpha():
                    area.names.append((iso[3:], Use.CODE))
    return added


def _placed(names: list[str], row: dict, country: Area) -> Area | None:
    """The region at its position that is spelt nearly alike, or else a new one."""
    lat, lon = row["latLng"]
    nearest = min(country.towns, key=lambda town: abs(town.lat - lat) + abs(town.lon - lon))
    if abs(nearest.lat - lat) + abs(nearest.lon - lon) > 3:
        return None
    around = nearest.chain()[1:-1]
    for area in around:
        if any(SequenceMatcher(None, filed(area.name), filed(bare(name))).ratio() > 0.75 for name in names):
            return area
    parent = around[0] if row["parentCode"] and around else country
    return Area(bare(names[0]), "region", country.country, parent, lat, lon, fame=5.2, population=150_000)
