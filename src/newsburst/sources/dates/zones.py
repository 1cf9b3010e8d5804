"""Zones by the names that tzdata and CLDR give them."""

from collections import Counter
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from newsburst.sources.dates.wording import locales

_SEASONS = ((2025, 1, 15), (2025, 7, 15))


class Zone(NamedTuple):
    """A fixed offset, or the name of a zone whose offset depends on the date."""

    minutes: int | None = None
    key: str | None = None


def zone_named(name: str, tz: str) -> Zone | None:
    """The user's zone decides an abbreviation that several places share."""
    short = name.upper()
    if short in ("Z", "UT", "UTC", "GMT"):
        return Zone(0)
    if "/" in name:
        return Zone(key=name) if name in _keys() else None
    # Three countries have an IST, and a count of their zones would not choose the largest.
    found = (
        _abbreviations(tz).get(short) or _abbreviations("Asia/Kolkata").get(short) or _in_tzdata().get(short)
    )
    # A word that is not in capitals is more likely a month, so CLDR is spared.
    return found or (_in_cldr(short) if name == short or " " in name else None)


@cache
def _keys() -> list[str]:
    return sorted(available_timezones())


@cache
def _abbreviations(key: str) -> dict[str, Zone]:
    moments = (datetime(*day, tzinfo=ZoneInfo(key)) for day in _SEASONS)
    return {
        str(at.tzname()).upper(): Zone((at.utcoffset() or timedelta()) // timedelta(minutes=1))
        for at in moments
    }


@cache
def _in_tzdata() -> dict[str, Zone]:
    """Each as most zones use it."""
    uses = Counter(pair for key in _keys() for pair in _abbreviations(key).items())
    return dict(pair for pair, _ in reversed(uses.most_common()))


@lru_cache(maxsize=256)
def _in_cldr(name: str) -> Zone | None:
    """Short names in any language, such as SGT, MEZ or ET, and long ones in English."""
    codes = ["en", *(code for code in locales(True) if code.startswith(("en_", "es_"))), *locales(False)]
    found = next(filter(None, (_names(code).get(name) for code in codes)), None)
    return found and _meanings(found[0]).get(found[1])


@cache
def _names(code: str) -> dict[str, tuple[str, str]]:
    """Each with its group of zones, and whether it is for summer, winter or all the year."""
    from babel import Locale

    groups: Any = Locale.parse(code).meta_zones
    return {
        name.upper(): (group, kind)
        for group, widths in groups.items()
        for width in (("short", "long") if code == "en" else ("short",))
        for kind, name in widths.get(width, {}).items()
    }


def _meanings(group: str) -> dict[str, Zone]:
    """Going by a typical member of the group."""
    from babel.core import get_global

    keys = [key for key in _keys() if get_global("meta_zones").get(key) == group]
    if not keys:
        return {}
    offsets = {key: tuple(sorted(zone.minutes or 0 for zone in _abbreviations(key).values())) for key in keys}
    [(standard, _)] = Counter(offset[0] for offset in offsets.values()).most_common(1)
    chief = get_global("windows_zone_mapping").values()
    # A name for all the year, such as CT, is used where clocks change.
    key = min(keys, key=lambda key: (offsets[key] != (standard, standard + 60), key not in chief))
    return {"generic": Zone(key=key), "standard": Zone(standard), "daylight": Zone(standard + 60)}
