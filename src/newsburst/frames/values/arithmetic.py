"""The value of a number's pieces: what stands before its greatest multiplier, times that, plus the rest.

Below a hundred, languages differ: `pairs` in a [numbers] table lists what adds up, as in 'units and tens'.
"""

from functools import cache, lru_cache

from newsburst.frames.values.numerals import Pieces
from newsburst.languages import LANGUAGES, Term

MULTIPLIERS = ("times", "group", "short")


@lru_cache(maxsize=1 << 14)
def value_of(pieces: Pieces, lang: str) -> float | None:
    """None when they do not make one number."""
    pieces = tuple(piece for piece in pieces if piece.role != "ending")
    if len(pieces) > 1 and pieces[-1].role == "counter":
        pieces = pieces[:-1]
    if len(pieces) == 1 and pieces[0].role == "ordinal":
        return pieces[0].value
    return _value(pieces, lang)


def _value(pieces: Pieces, lang: str) -> float | None:
    heads = [
        piece
        for piece in pieces
        if piece.role in MULTIPLIERS or (piece.role == "number" and piece.value >= 100)
    ]
    if not heads:
        return _small(pieces, lang)
    head = max(heads, key=lambda piece: piece.value)
    before, after = pieces[: pieces.index(head)], pieces[pieces.index(head) + 1 :]
    factor, remainder = _factor(before, head, lang), _remainder(after, head, lang)
    # "3 mil y un herido": one who starts in figures does not end in a small word.
    changes_style = before and after and (before[0].role, after[-1].role) == ("figures", "number")
    if factor is None or remainder is None or (changes_style and remainder < 100):
        return None
    return factor * head.value + remainder


def _factor(before: Pieces, head: Term, lang: str) -> float | None:
    if head.role == "short":
        return before[0].value if [piece.role for piece in before] == ["figures"] else None
    if head.role == "number":
        return None if before else 1
    if before and before[-1].role in ("article", "filler"):
        before = before[:-1]
    if [piece.role for piece in before] in ([], ["plus"]):
        return 1 + sum(piece.value for piece in before)
    factor = _value(before, lang)
    return factor if factor and factor < head.value else None


def _remainder(after: Pieces, head: Term, lang: str) -> float | None:
    if not after:
        return 0
    joined = after[0].role == "joining"
    rest = _value(after[joined:], lang)
    if joined and rest == 0.5:
        return head.value / 2
    room = {"times": head.value, "number": 1000 if head.value >= 1000 else 100}.get(head.role, 0)
    return rest if rest and 1 <= rest < room else None


def _small(pieces: Pieces, lang: str) -> float | None:
    match pieces:
        case [("number" | "figures", value)]:
            return value
        case [("figures", value), ("thousands", more), *others]:
            return _small((Term("figures", 1000 * value + more), *others), lang)
        case [("plus", fraction), ("number" | "figures", value)]:
            return value + fraction
        case [("number", value), ("joining", _), *_, ("number", 0.5)] if len(pieces) <= 4:
            return value + 0.5
        case [("number", value), second, *_] if pieces[-1].role == "number":
            joined = second.role == "joining"
            rest = _small(pieces[1 + joined :], lang)
            if rest and (_kind(value), *["and"] * joined, _kind(rest)) in _pairs(lang):
                return value + rest
    return None


def _kind(value: float) -> str:
    if value < 1 or value % 1:
        return "fraction"
    if value < 20:
        return "units" if value < 10 else "ten" if value == 10 else "teens"
    return "other" if value % 10 else "tens"


@cache
def _pairs(lang: str) -> set[tuple[str, ...]]:
    return {tuple(pair.split()) for pair in LANGUAGES[lang].numbers.get("pairs", "").split(",")}
