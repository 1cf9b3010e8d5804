"""The forms under which a place name is filed: without its case ending, and by its sound."""

import re
import unicodedata

from newsburst.frames.values.words import fold, script_of

# An ending, then after ">" what may replace it; "-" is nothing.
_ENDINGS = {
    "bengali": "ের র ে য় তে এ য়ে য়ের েও েই তেও তেই য়ও কে েরই গামী",
    "devanagari": """मध्ये मधील मधल्या मधून मध्येही ात>-/ा/े त ातील>-/ा/े तील ातल्या>-/ा तल्या ातून>-/ा
        तून च्या ाच्या>-/ा ची चा चे ला ाला>-/ा जवळ ाजवळ>-/ा जवळील नजीक ्यात>े/ा
        ्यातील>े/ा ्याच्या>े/ा ्याजवळ>े/ा ेत>ा ेतील>ा ेच्या>ा सह वर हून""",
    "tamil": """க்கில்>க் க்கின்>க் ில்>்/ு ின்>்/ு யில் யின் வில் வின் த்தில்>ம் த்தின்>ம் த்தை>ம்
        ட்டில்>டு ட்டின்>டு யை வை ை>்/ு க்கு வுக்கு ுக்கு>்/ு ிலும்>்/ு யிலும்
        விலும் ிலுள்ள>்/ு யிலுள்ள விலுள்ள ிலிருந்து>்/ு யிலிருந்து விலிருந்து
        ்டில்>்""",
    "cyrillic": """е>-/а/я/о/ь ии>ия а>-/о ы>а и>ь/а/я у>-/а ю>я ом>-/ий/ый ем>-/ь ой>ая/а ую>ая
        ого>ий/ый ях>и ах>ы/и ске>ск ье>ья""",
    "latin": """flood floods fire fires quake earthquake shooting attack attacks blast explosion storm
        haze strong""",
}


def _table(listed: str) -> dict[str, list[str]]:
    pairs = (item.partition(">") for item in listed.split())
    return {fold(ending): [fold(new.strip("-")) for new in news.split("/")] for ending, _, news in pairs}


_TABLES = {script: _table(listed) for script, listed in _ENDINGS.items()}
_HASHTAG_LEAD = re.compile("^(?:pray(?:ers|ing)?(?:for|4)(?:the)?|standwith|forza|fuerza|forca)")


def stems(word: str) -> list[str]:
    """What a folded word may be without its ending, likeliest first. Latin words inflect only in hashtags."""
    table = _TABLES[script_of(word)]
    found = [word[:cut] + new for cut in range(len(word) - 1, 1, -1) for new in table.get(word[cut:], ())]
    if word.isascii() and (bare := _HASHTAG_LEAD.sub("", word)) not in (word, ""):
        found.append(bare)
    return found


# The Indic blocks share one layout, so one row romanises all three. Capitals are sounds that Latin letters
# spell with an "h": C as in "church", and the aspirated K, G, J, D and B.
_LETTERS = (
    "- n n - a a a i i u u ri l e e e ai o o o au k K g G n C C j J n t t d D n t t d D n n p f b B m "
    "y r r l l l b s s s h - - - - a i i u u ri ri e e e ai o o o au -"
)
_ROMAN = {
    block + offset: letter.strip("-")
    for block in (0x900, 0x980, 0xB80)
    for offset, letter in enumerate(_LETTERS.split())
} | {0x9CE: "t", 0x9D7: "", 0xBD7: ""}
_LATIN = {
    "chh": "C",
    "ph": "f",
    "sh": "s",
    "th": "t",
    "rh": "r",
    "zh": "l",
    "ce": "se",
    "ci": "si",
    "x": "ks",
    "ee": "i",
    "oo": "u",
    "ou": "au",
    "ia": "iya",
    **{f"{letter}h": letter.upper() for letter in "ckgjdb"},
    **dict(zip("cqzwv", "kkjbb", strict=True)),
}
_LATIN_SOUND = re.compile("|".join(sorted(_LATIN, key=len, reverse=True)))
_REWRITES = (("mb", "nb"), ("mp", "np"), ("y", "i"))
_UNHEARD = re.compile(r"\Ba\B")
_REPEATED = re.compile(r"(.)(?=\1)")
_TAMIL_ALIKE = str.maketrans("KgGdDbBfjJC", "kkkttpppsss")


def sound_key(words: list[str], tamil: bool) -> str:
    """A key that a folded name shares with its spellings in Latin and Indic letters.

    It leaves out what those spellings disagree on: "a" inside a word, vowel length and doubling.
    Tamil has one letter for k, kh, g and gh, and so on, so it has a key of its own.
    """
    name = "".join(words)
    if name.isascii():
        roman = _LATIN_SOUND.sub(lambda found: _LATIN[found[0]], name)
    else:
        roman = unicodedata.normalize("NFC", name).translate(_ROMAN)
    for old, new in _REWRITES:
        roman = roman.replace(old, new)
    roman = _UNHEARD.sub("", roman)
    return "~≈"[tamil] + _REPEATED.sub("", roman.translate(_TAMIL_ALIKE) if tamil else roman)
