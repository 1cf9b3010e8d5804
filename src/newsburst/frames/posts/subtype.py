"""Whether an event's sources report a disaster, and of what kind."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from newsburst.frames.labels import CLASS_OF, MANMADE, NATURAL
from newsburst.frames.posts.cues import FAINT, Signs

# Kinds of cue that are no EDNIL subtype. An explosion is a bombing only when the posts say so.
_OTHER_KINDS = {
    "METEOR": (NATURAL, "MISCELLANEOUS"),
    "HAZE": (MANMADE, "MISCELLANEOUS"),
    "EXPLOSION": (MANMADE, "ACCIDENTS"),
}
# General cues, and the subtypes that they stand for when the posts say more.
_NARROWER = {
    "EXPLOSION": (
        *("METEOR", "VOLCANO", "TRAIN_COLLISION", "INDUSTRIAL_ACCIDENT"),
        *("NORMAL_BOMBING", "SUICIDE_ATTACK", "TERRORIST_ATTACK", "ARMED_CONFLICTS"),
    ),
    "CRIME": ("TERRORIST_ATTACK", "SHOOT_OUT", "NORMAL_BOMBING", "ARMED_CONFLICTS", "RIOTS"),
    "NORMAL_BOMBING": ("SUICIDE_ATTACK", "ARMED_CONFLICTS"),
    "ACCIDENTS": ("TRAIN_COLLISION", "AVIATION_HAZARD", "TRANSPORT_HAZARDS", "VEHICULAR_COLLISION"),
    "FIRE": ("FOREST_FIRE",),
    "STORM": ("HURRICANE", "CYCLONE", "TORNADO", "BLIZZARD", "FLOODS"),
    "HEAVY_RAINFALL": ("FLOODS",),
    "TSUNAMI": ("EARTHQUAKE",),
    "EPIDEMIC": ("PANDEMIC",),
}
_NARROWING_SHARE = 0.15
_NEW, _CONTINUED = 0.34, 0.2
"""The mean strength of sources that makes a disaster, and that keeps a story one."""


class Subtype(NamedTuple):
    class_: str
    type: str
    kinds: frozenset[str]
    """The kinds of cue that speak for it."""

    def could_be(self, kind: str) -> bool:
        """One disaster goes by many names, but a disease or a cue of the other class is another one."""
        if kind in ("PANDEMIC", "EPIDEMIC") or kind in self.kinds:
            return kind in self.kinds
        return _named(kind)[0] == self.class_ or (self.class_ == NATURAL and kind in _NARROWER)


def worth_reading(sample: Sequence[Signs]) -> bool:
    """Whether a few sources leave it open that all of them together report a disaster."""
    return sum(max(_strength(signs), -0.2) for signs in sample) > 0.12 * len(sample)


def subtype_of(sources: Sequence[Signs], earlier: str | None = None) -> Subtype | None:
    """`earlier` is the subtype that the story had in its last window."""
    alarmed = sum(signs.loudest > FAINT for signs in sources)
    if not alarmed or alarmed < max(min(2, len(sources)), 0 if earlier else len(sources) / 10):
        return None
    strengths = list(map(_strength, sources))
    if sum(strengths) < (_CONTINUED if earlier else _NEW) * len(sources) and not _drowned(strengths):
        return None
    weights: dict[str, float] = defaultdict(float)
    voices: Counter[str] = Counter()
    for signs in sources:
        for kind, weight in dict(sorted((cue.kind, cue.weight) for cue in signs.cues)).items():
            weights[kind] += weight
            voices[kind] += 1
    families = {kind: {kind} for kind in weights}
    for general, kinds in _NARROWER.items():
        narrower = max(kinds, key=voices.__getitem__)
        needed = max(_NARROWING_SHARE * voices[general], min(2, voices[general] / 5))
        if weights.get(general) and voices[narrower] >= needed:
            weights[narrower] += weights.pop(general)
            voices[narrower] = max(voices[narrower], voices[general])
            families[narrower] |= families[general]
    kind = max(
        sorted(weights), key=lambda kind: (voices[kind] > 1 and weights[kind] > 2 * FAINT, weights[kind])
    )
    # Once a shooting is known, people just say "the attack".
    known = earlier if earlier and earlier in _NARROWER.get(kind, ()) else kind
    return Subtype(*_named(known), frozenset({known, *families[kind]}))


def subtype_named(class_: str, type: str) -> Subtype:
    general = {kind for kind, narrower in _NARROWER.items() if type in narrower}
    others = {kind for kind, named in _OTHER_KINDS.items() if named == (class_, type)}
    return Subtype(class_, type, frozenset({type, *general, *others}))


def is_narrower(type: str, than: str) -> bool:
    return type in _NARROWER.get(than, ()) or (than == "ACCIDENTS" and type in _NARROWER["EXPLOSION"])


def _named(kind: str) -> tuple[str, str]:
    return _OTHER_KINDS.get(kind) or (CLASS_OF[kind], kind)


def class_of(kind: str) -> str:
    return _named(kind)[0]


def _drowned(strengths: list[float]) -> bool:
    """Whether plain reports are only outnumbered by comment and replies, with little against them."""
    plain, contrary = (
        sum(strength > 0.58 for strength in strengths),
        sum(strength < 0 for strength in strengths),
    )
    return plain >= max(5, len(strengths) / 8, 1.5 * contrary)


def _strength(signs: Signs) -> float:
    """How plainly one source reports a present disaster, from -0.7 to 1.4."""
    if "past" in signs.marks:
        return -0.7
    if "pastime" in signs.marks:
        return -0.3
    if signs.loudest <= FAINT:
        strength = 0.17 * ("harm" in signs.marks)
    else:
        strength = signs.loudest + 0.4 if "harm" in signs.marks else 0.75 * signs.loudest
    # After a shooting, those who grieve also call for laws; a debate on a law has little else.
    return 0.5 * strength - 0.4 if "policy" in signs.marks else strength
