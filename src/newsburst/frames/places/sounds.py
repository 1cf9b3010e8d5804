"""Keys that a name shares with its spellings in other scripts. Each leaves out what those disagree on."""

import re
import unicodedata
from enum import StrEnum


class Ear(StrEnum):
    """What a script tells apart. The value opens its keys."""

    LETTERS = "~"
    TAMIL = "≈"
    ABJAD = "^"
    SYLLABLES = "*"


SOUTH_ASIA = ("IN", "BD", "PK", "NP", "LK", "AF")
LEVANT = ("LB", "PS", "IL", "SY", "JO", "IQ", "YE", "EG", "SD")
HOMELANDS = {
    Ear.LETTERS: (*SOUTH_ASIA, *LEVANT, "UA"),
    Ear.TAMIL: ("IN", "LK"),
    Ear.ABJAD: LEVANT,
    Ear.SYLLABLES: (),
}
"""Where even villages are filed by their sound, because they have no one spelling."""


def _row(letters: str, sounds: str) -> dict[int, str]:
    return {ord(letter): sound.strip("-") for letter, sound in zip(letters, sounds.split(), strict=True)}


def _block(start: int, sounds: str) -> dict[int, str]:
    return {start + offset: sound.strip("-") for offset, sound in enumerate(sounds.split())}


# Capitals are sounds that Latin letters spell with an "h": C as in "church", and K, G, J, D and B.
# The Indic blocks share one layout, so one row romanises all three.
_INDIC = (
    "- n n - a a a i i u u ri l e e e ai o o o au k K g G n C C j J n t t d D n t t d D n n p f b B m "
    "y r r l l l b s s s h - - - - a i i u u ri ri e e e ai o o o au -"
)
_SOUNDS = {
    Ear.LETTERS: {
        **_block(0x900, _INDIC),
        **_block(0x980, _INDIC),
        **_row("\u09ce\u09d7\u0306єі", "t - - e i"),
        **_block(0x430, "a b b g d e j j i y k l m n o p r s t u f K ts C s s - i - e yu ya"),
    },
    Ear.TAMIL: {**_block(0xB80, _INDIC), 0xBD7: ""},
    Ear.ABJAD: {
        **_block(0x5D0, "a b g d h u j h t y k k l m m n n s a p p s s k r s t"),
        **_block(0x627, "a b h t t j h K d d r j s s s d t j a g"),
        **_block(0x641, "f k k l m n h u y y"),
        **_row("پچڤگ", "p C b g"),
    },
    Ear.SYLLABLES: {
        **_block(0x1100, "g k n d t r m b p s s - j j C k t p h"),
        **_block(0x1161, "a e ya ye o e yo ye o ua ue ue yo u uo ue ui yu - i i"),
        **_block(0x11A8, "k k k n n n t l k m p l l p l m p p t t n t t k t p t"),
        **{code: unicodedata.name(chr(code)).split()[-1].lower() for code in range(0x30A1, 0x30F7)},
        **_row("ッチツフ\u3099\u309a", "- Ci su fu - -"),
    },
}
_EARS = {code: ear for ear, sounds in _SOUNDS.items() for code in sounds}
_VOICED = re.compile("[ハヒフヘホウ][\u3099\u309a]")
_LATIN = {
    **dict(zip(("chh", "ph", "sh", "th", "rh", "zh"), "Cfstrl", strict=True)),
    **dict(zip(("dsch", "tsch", "sch", "dj", "dz", "sz", "cz"), "jCsjjsC", strict=True)),
    "ce": "se",
    "ci": "si",
    "x": "ks",
    "ee": "i",
    "oo": "u",
    "ou": "au",
    "ia": "iya",
    **{f"{letter}h": letter.upper() for letter in "ckgjdb"},
    **dict(zip("cqzvw", "kkjbw", strict=True)),
}
_LATIN_SOUND = re.compile("|".join(sorted(_LATIN, key=len, reverse=True)))
_ALIKE = {
    Ear.LETTERS: str.maketrans("wy", "bi"),
    Ear.TAMIL: str.maketrans("KgGdDbwBfjJCy", "kkkttppppsssi"),
    Ear.ABJAD: str.maketrans("KGDBpfJjCowy", "kgdbbbggsuui"),
    Ear.SYLLABLES: str.maketrans("KgGdDbBfjJCly", "kkkttpppsssri"),
}
_INNER_A = re.compile(r"\Ba\B")
_UNHEARD = {Ear.ABJAD: re.compile(r"\B[ae]|h"), Ear.SYLLABLES: re.compile(r"\B[aeu]|[wh]")}
_NASAL, _REPEATED = re.compile("m(?=[bp])"), re.compile(r"(.)(?=\1)")


def ear_of(name: str) -> Ear | None:
    """None for Han and other scripts that are not read by sound."""
    return Ear.LETTERS if name.isascii() else _EARS.get(ord(name[0]))


def sound_key(name: str, ear: Ear) -> str:
    """Without doubling, and without the vowels that the script does not fix."""
    if name.isascii():
        roman = _LATIN_SOUND.sub(lambda found: _LATIN[found[0]], name)
    elif ear == Ear.SYLLABLES:
        roman = _VOICED.sub("pa", name).translate(_SOUNDS[ear])
    else:
        roman = unicodedata.normalize("NFC", name).translate(_SOUNDS[ear_of(name) or ear])
    heard = _UNHEARD.get(ear, _INNER_A).sub("", _NASAL.sub("n", roman))
    return ear + _REPEATED.sub("", heard.translate(_ALIKE[ear]))
