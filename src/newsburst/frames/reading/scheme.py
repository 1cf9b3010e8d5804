"""The reader's answers, in the order of its outputs. training/reader/GUIDE.md defines them."""

from typing import NamedTuple

from newsburst.frames.labels import CLASS_OF, MANMADE, NATURAL
from newsburst.model.frame import TOLLS


class Statuses(NamedTuple):
    """The chance of each."""

    none: float
    reported: float
    about: float
    """It speaks of a recent disaster without reporting it, as a prayer or a charge does."""
    expected: float
    denied: float
    exercise: float
    past: float


# Each kind's EDNIL subtype, and its family: the kinds by which one happening may go.
_KINDS = {
    "ROAD": ("VEHICULAR_COLLISION", "accident"),
    "TRAIN": ("TRAIN_COLLISION", "accident"),
    "AIR": ("AVIATION_HAZARD", "accident"),
    "BOAT": ("TRANSPORT_HAZARDS", "accident"),
    "ACCIDENT": ("ACCIDENTS", "accident"),
    "INDUSTRIAL": ("INDUSTRIAL_ACCIDENT", "fire"),
    "EXPLOSION": ("ACCIDENTS", "fire"),
    "FIRE": ("FIRE", "fire"),
    "WILDFIRE": ("FOREST_FIRE", "fire"),
    "SHOOTING": ("SHOOT_OUT", "violence"),
    "CRIME": ("CRIME", "violence"),
    "BOMB": ("NORMAL_BOMBING", "violence"),
    "SUICIDE": ("SUICIDE_ATTACK", "violence"),
    "TERROR": ("TERRORIST_ATTACK", "violence"),
    "STRIKE": ("SURGICAL_STRIKES", "violence"),
    "CONFLICT": ("ARMED_CONFLICTS", "violence"),
    "RIOT": ("RIOTS", "violence"),
    "QUAKE": ("EARTHQUAKE", "earth"),
    "TSUNAMI": ("TSUNAMI", "earth"),
    "VOLCANO": ("VOLCANO", "earth"),
    "FLOOD": ("FLOODS", "weather"),
    "RAIN": ("HEAVY_RAINFALL", "weather"),
    "LANDSLIDE": ("LAND_SLIDE", "weather"),
    "ROCKFALL": ("ROCK_FALL", "weather"),
    "AVALANCHE": ("AVALANCHES", "weather"),
    "HURRICANE": ("HURRICANE", "weather"),
    "CYCLONE": ("CYCLONE", "weather"),
    "TORNADO": ("TORNADO", "weather"),
    "STORM": ("STORM", "weather"),
    "HAIL": ("HAIL_STORMS", "weather"),
    "BLIZZARD": ("BLIZZARD", "weather"),
    "COLD": ("COLD_WAVE", "weather"),
    "HEAT": ("HEAT_WAVE", "drought"),
    "DROUGHT": ("DROUGHT", "drought"),
    "FAMINE": ("FAMINE", "drought"),
    "EPIDEMIC": ("EPIDEMIC", "disease"),
    "PANDEMIC": ("PANDEMIC", "disease"),
    "POLLUTION": ("MISCELLANEOUS", "pollution"),
    "NATURAL": ("MISCELLANEOUS", "earth"),
    "UNSAID": ("MISCELLANEOUS", "unsaid"),
}
KINDS = tuple(_KINDS)
TYPE_OF = {kind: subtype for kind, (subtype, _) in _KINDS.items()}
FAMILY_OF = {kind: family for kind, (_, family) in _KINDS.items()}
GENERAL = dict.fromkeys(("ROAD", "TRAIN", "AIR", "BOAT"), "ACCIDENT") | {"WILDFIRE": "FIRE"}
# A crash or an attack starts a fire; a quake or a storm brings houses down.
_OVERLAPPING = ({"fire", "accident"}, {"fire", "violence"}, {"accident", "weather"}, {"accident", "earth"})

ROLES = ("none", "trigger", "scene", "day", "cause", *TOLLS)
"""Of a word."""
AMOUNTS = ("number", "one", "two", "vague")
"""How a word gives a count: "12", "man", "couple", "dozens"."""
SCOPES = ("whole", "total", "addend", "part", "increment")


def class_of(kind: str) -> str:
    return NATURAL if kind == "NATURAL" else MANMADE if kind == "UNSAID" else CLASS_OF[TYPE_OF[kind]]


def are_kin(kind: str, other: str) -> bool:
    """Whether two reports of these kinds could be of one happening."""
    families = {FAMILY_OF[kind], FAMILY_OF[other]}
    return len(families - {"unsaid"}) < 2 or families in _OVERLAPPING


def kind_named(class_: str, subtype: str) -> str:
    """The first kind that has them."""
    return next((kind for kind in KINDS if (class_of(kind), TYPE_OF[kind]) == (class_, subtype)), "UNSAID")
