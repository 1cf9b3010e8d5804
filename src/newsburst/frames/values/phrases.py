"""Finding listed phrases among words.

Lists are TOML tables of `role = "phrase, phrase, ..."`. In a phrase, `word*` allows any ending, `*word` any
beginning, and `phrase=12` gives it a value. The longest phrase wins, then the exact one.
"""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, count
from pathlib import Path
from typing import Any, NamedTuple

from newsburst.frames.values.words import Words, folded_words

LANGUAGES_OF_SCRIPT = {
    "latin": ("en", "es", "pt", "it", "fr"),
    "devanagari": ("hi", "mr"),
    "bengali": ("bn",),
    "tamil": ("ta",),
    "cyrillic": ("ru",),
}
LANGUAGES = frozenset(lang for group in LANGUAGES_OF_SCRIPT.values() for lang in group)

_SHORTEST_STEM = 2

Meaning = dict[str, float]
"""The roles that a phrase can have, each with its value."""


class Entry(NamedTuple):
    phrase: str
    role: str
    value: float = 1


class PhraseMatcher:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._phrases: dict[str, dict[tuple[str, ...], Meaning]] = {}
        for phrase, role, value in entries:
            first, *rest = _patterns(phrase)
            self._phrases.setdefault(first, {}).setdefault(tuple(rest), {})[role] = value
        self._stems: dict[str, tuple[str, ...]] = {}
        for pattern in sorted((p for p in self._phrases if p[-1] == "*"), key=len, reverse=True):
            assert len(pattern) > _SHORTEST_STEM, pattern
            opening = pattern[:_SHORTEST_STEM]
            self._stems[opening] = (*self._stems.get(opening, ()), pattern[:-1])
        self._endings = tuple(sorted((p[1:] for p in self._phrases if p[0] == "*"), key=len, reverse=True))
        self.starting_with = lru_cache(maxsize=1 << 15)(self._starting_with)

    def _starting_with(self, word: str) -> list[tuple[tuple[str, ...], Meaning]] | None:
        patterns = [word] if word in self._phrases else []
        if word.startswith(stems := self._stems.get(word[:_SHORTEST_STEM], ())):
            patterns += [stem + "*" for stem in stems if word.startswith(stem)]
        if word.endswith(self._endings):
            patterns += ["*" + ending for ending in self._endings if word.endswith(ending)]
        if not patterns:
            return None
        return sorted(
            (item for p in patterns for item in self._phrases[p].items()), key=lambda item: -len(item[0])
        )

    def find(self, words: Words, among: Iterable[object] | None = None) -> Iterator[tuple[int, int, Meaning]]:
        """The first word, the word after the last, and the meaning of each phrase, from left to right.

        `among` tells of each word whether a phrase that starts there is wanted.
        """
        folded, stop = words.folded, 0
        for first in compress(count(), among or map(self.starting_with, folded)):
            if first >= stop:
                for rest, meaning in self.starting_with(folded[first]) or ():
                    if not rest or _continues(folded, first + 1, rest):
                        stop = first + 1 + len(rest)
                        yield first, stop, meaning
                        break


def _continues(folded: list[str], index: int, patterns: tuple[str, ...]) -> bool:
    if index + len(patterns) > len(folded):
        return False
    for pattern in patterns:
        word = folded[index]
        if word != pattern and not (pattern[-1] == "*" and word.startswith(pattern[:-1])):
            return False
        index += 1
    return True


def _patterns(phrase: str) -> list[str]:
    patterns: list[str] = []
    for part in phrase.split():
        pieces = folded_words(part.strip("*"))
        pieces[0] = "*" * part.startswith("*") + pieces[0]
        pieces[-1] += "*" * part.endswith("*")
        patterns += pieces
    return patterns


def entries_of(table: dict[str, str]) -> Iterator[Entry]:
    for role, listed in table.items():
        for item in listed.split(","):
            phrase, _, value = item.partition("=")
            if phrase.strip():
                yield Entry(phrase.strip(), role, float(value or 1))


def read_lists(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def wording(lang: str) -> dict[str, dict[str, str]]:
    """A language's words for casualties, times and places."""
    return read_lists(Path(__file__).parent / "wording" / f"{lang}.toml")
