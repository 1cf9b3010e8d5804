"""Adjectives and irregular cases of well-known names: words that mean what a name does and look like it."""

import numpy as np
from wordfreq import available_languages, get_frequency_dict

from newsburst.frames.places.gazetteer import Use
from newsburst.text.affixes import bare_forms
from newsburst.text.passage import fold
from newsburst.text.vectors.table import text_vectors
from training.gazetteer.wording import LANGUAGES, filed
from training.gazetteer.world import Area

_WELL_KNOWN, _LEAST_ZIPF = 6.8, 2.3
_DECLINING = ("PL", "RU", "UA", "DE", "AT", "NL", "BE", "IT", "FR", "ES", "TR")
"""Their languages make adjectives of smaller places too."""
_ALIKE, _SAME = 0.66, 0.85
"""The cosines from which a word is derived from a name: if it starts as the name does, and if not."""


def frequent_words() -> dict[str, float]:
    """Each word's Zipf frequency in the language that uses it most."""
    words: dict[str, float] = {}
    for lang in sorted(available_languages().keys() & LANGUAGES):
        for word, share in get_frequency_dict(lang).items():
            if (zipf := np.log10(share) + 9) >= _LEAST_ZIPF and word[0].isalpha() and filed(word):
                words[word] = max(zipf, words.get(word, 0))
    return words


def derived_names(areas: list[Area], words: list[str], nowhere: list[str]) -> list[tuple[Area, str]]:
    vague = set(map(filed, nowhere))
    known = [area for area in areas if _is_declined(area) and filed(area.name) not in vague]
    taken = vague | {filed(name) for area in areas for name, use in area.names if use == Use.NAME}
    regular = vague | {filed(name) for area in known for name, _ in area.names}
    words = [
        word
        for word in words
        if len(word) > 3
        and filed(word) not in taken
        and regular.isdisjoint(map(filed, bare_forms(fold(word))))
    ]
    meanings = [(area, area.name) for area in known]
    meanings += [(area, name) for area in known for name, use in area.names if use == Use.DERIVED]
    meanings += [(None, name) for name in nowhere]
    targets = text_vectors([name for _, name in meanings])
    derived = []
    for start in range(0, len(words), 20_000):
        batch = words[start : start + 20_000]
        cosines = text_vectors(batch) @ targets.T
        for word, nearest, cosine in zip(batch, cosines.argmax(axis=1), cosines.max(axis=1), strict=True):
            area, _ = meanings[nearest]
            if area and cosine > (
                _ALIKE if _starts_alike(filed(word), area) else _SAME if area.fame > 7.2 else 1
            ):
                derived.append((area, word))
    return derived


def _is_declined(area: Area) -> bool:
    if area.country in _DECLINING:
        return area.fame >= _WELL_KNOWN - 1
    return area.fame >= _WELL_KNOWN or not area.parent or any(use == Use.DERIVED for _, use in area.names)


def _starts_alike(word: str, area: Area) -> bool:
    names = [filed(name) for name, use in area.names if use in (Use.NAME, Use.DERIVED) and len(name) > 3]
    shortest = 4 if area.parent else 3
    return any(
        word.startswith(name[: max(shortest, len(name) - 2)]) and len(word) <= len(name) + 6 for name in names
    )
