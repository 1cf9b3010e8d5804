"""The form under which a place name is filed, whatever its writer's habits."""

from functools import cache

from newsburst.frames.places.gazetteer import FOLDER

HAN_VARIANTS = FOLDER / "han.txt"
"""Two lines: traditional and Japanese characters, and below each its simplified form."""
# Apostrophes, soft signs, hamza, the Bengali nukta and the long vowel of katakana.
_OPTIONAL = "'’ʻʼʿʾьъء\u09bcー"
_ALIKE = {"ة": "ه", "ヶ": "ケ", "ґ": "г", "э": "е", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}


def plain(folded: str) -> str:
    return folded if folded.isascii() and folded.isalnum() else folded.translate(_table())


@cache
def _table() -> dict[int, str | int | None]:
    variants, simplified = HAN_VARIANTS.read_text(encoding="utf-8").split()
    return {**str.maketrans(variants, simplified, _OPTIONAL), **str.maketrans(_ALIKE)}
