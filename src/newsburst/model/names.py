"""Types and countries as readers call them."""

from functools import cache

# The subtypes whose EDNIL names are not what a reader would call them.
_TYPE_NAMES = {
    "ACCIDENTS": "Accident",
    "ARMED_CONFLICTS": "Armed conflict",
    "AVALANCHES": "Avalanche",
    "AVIATION_HAZARD": "Air accident",
    "FLOODS": "Flood",
    "HAIL_STORMS": "Hailstorm",
    "LAND_SLIDE": "Landslide",
    "LIMNIC_ERRUPTIONS": "Limnic eruption",
    "MISCELLANEOUS": "Incident",
    "NORMAL_BOMBING": "Bombing",
    "RIOTS": "Riot",
    "ROCK_FALL": "Rockfall",
    "SHOOT_OUT": "Shooting",
    "SURGICAL_STRIKES": "Military strike",
    "TRAIN_COLLISION": "Train crash",
    "TRANSPORT_HAZARDS": "Transport accident",
    "VEHICULAR_COLLISION": "Road crash",
}
_OTHER_COUNTRY_NAMES = {"GB": ["UK"], "TR": ["Turkey"], "US": ["USA"]}


def type_name(subtype: str) -> str:
    return _TYPE_NAMES.get(subtype) or subtype.replace("_", " ").capitalize()


@cache
def country_names() -> dict[str, list[str]]:
    """In English, by ISO code."""
    from babel import Locale

    known = Locale("en").territories.items()
    return {code: [name, *_OTHER_COUNTRY_NAMES.get(code, ())] for code, name in known if code.isalpha()}
