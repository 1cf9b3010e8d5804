"""Rebuild the tokeniser's character tables. A change to them needs a new HASH_VERSION."""

import unicodedata

import numpy as np

from newsburst.text import characters as kinds

FULL_STOPS = ".!?:\n\r…।॥。！？؟۔|"
JOINERS = "-‐‑'’"
# Vowel points, stress marks and the Hindi nukta are optional in writing, so they must not tell words apart.
OPTIONAL_MARKS = ("COMBINING", "ARABIC", "HEBREW", "VARIATION SELECTOR", "DEVANAGARI SIGN NUKTA")
VARIANTS = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", "ى": "ي", "ی": "ي", "ک": "ك", "ँ": "ं"})
UNSPACED = ("THAI", "LAO", "KHMER", "MYANMAR")
LEADING_VOWELS = "เแโใไເແໂໃໄ"
TRAILING_VOWELS = "ะาำๅະາຳ"


def is_silent(character: str) -> bool:
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    if category == "Cf":
        return character != "\u200b"
    is_optional = category[0] == "M" and name.startswith(OPTIONAL_MARKS) and "KATAKANA" not in name
    return is_optional or name == "ARABIC TATWEEL"


def kind(character: str) -> int:
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    if character in FULL_STOPS:
        return kinds.FULL_STOP
    if is_silent(character):
        return kinds.SILENT
    if character.isspace() or character in JOINERS or character == "\u200b":
        return kinds.SPACE
    if category == "Nd":
        return kinds.DIGIT
    if category[0] == "M" or character in TRAILING_VOWELS:
        return kinds.MARK
    if category[0] != "L" or name == "INFORMATION SOURCE":
        return kinds.PAUSE
    if name.startswith(UNSPACED):
        return kinds.LEADING_VOWEL if character in LEADING_VOWELS else kinds.CONSONANT
    for script, script_kind in (
        ("IDEOGRAPH", kinds.HAN),
        ("KATAKANA", kinds.KATAKANA),
        ("HIRAGANA", kinds.HIRAGANA),
    ):
        if script in name:
            return script_kind
    return {"Ll": kinds.LOWER, "Lu": kinds.UPPER, "Lt": kinds.UPPER}.get(category, kinds.CASELESS)


def fold(character: str) -> str:
    if unicodedata.category(character) == "Nd":
        return str(unicodedata.digit(character))
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    if plain == "и\u0306":  # A letter of its own, not an accented one.
        return plain
    return "".join(part for part in plain if not is_silent(part)).translate(VARIANTS)[:3]


def main() -> None:
    characters = [chr(code) for code in range(kinds.TABLE_SIZE)]
    folds = [sum(ord(part) << kinds.FOLD_BITS * i for i, part in enumerate(fold(c))) for c in characters]
    np.savez_compressed(
        kinds.TABLES,
        kinds=np.array([kind(character) for character in characters], np.uint8),
        folds=np.array(folds) ^ np.arange(kinds.TABLE_SIZE),  # Mostly zeros, which compress.
    )


if __name__ == "__main__":
    main()
