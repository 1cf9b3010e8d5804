"""Finding listed phrases among a passage's words.

A phrase is cut and folded as texts are. Its last word may end in "*" for any ending, and its first begin
with "*" for any beginning. No phrase runs across punctuation. The longest wins, then the most fully spelled.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from newsburst.text.passage import Passage
from newsburst.text.tokens import BREAK, tokenise

Meaning = TypeVar("Meaning")


class PhraseMatch(NamedTuple, Generic[Meaning]):
    first: int
    stop: int
    meaning: Meaning


class PhraseBook(Generic[Meaning]):
    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        meanings = dict(entries)
        tokens = tokenise([phrase.strip("*") for phrase in meanings])
        self._by_opening: dict[str, list[tuple[list[str], Meaning]]] = {}
        for number, (phrase, meaning) in enumerate(meanings.items()):
            words = Passage(tokens, number)
            patterns = [words.folded(word) for word in range(len(words))]
            patterns[0] = "*" * phrase.startswith("*") + patterns[0]
            patterns[-1] += "*" * phrase.endswith("*")
            self._by_opening.setdefault(patterns[0], []).append((patterns, meaning))
        self._wildcards = [opening for opening in self._by_opening if "*" in opening]
        self.opened_by = lru_cache(maxsize=1 << 14)(self._opened_by)

    def at(self, passage: Passage, first: int) -> PhraseMatch[Meaning] | None:
        """The phrase that starts at a word."""
        for patterns, meaning in self.opened_by(passage.folded(first)):
            stop = first + len(patterns)
            if stop <= len(passage) and all(
                not passage.flags[word] & BREAK and _fits(patterns[word - first], passage.folded(word))
                for word in range(first + 1, stop)
            ):
                return PhraseMatch(first, stop, meaning)
        return None

    def find(self, passage: Passage, first: int, stop: int) -> Iterator[PhraseMatch[Meaning]]:
        """The phrases that start within a stretch, from left to right and without overlap."""
        word = max(first, 0)
        while word < min(stop, len(passage)):
            if found := self.at(passage, word):
                yield found
            word = found.stop if found else word + 1

    def meaning_of(self, folded: str) -> Meaning | None:
        """That of one word, or of a piece of one."""
        return next((meaning for patterns, meaning in self.opened_by(folded) if len(patterns) == 1), None)

    def _opened_by(self, folded: str) -> list[tuple[list[str], Meaning]]:
        openings = [folded, *(pattern for pattern in self._wildcards if _fits(pattern, folded))]
        phrases = [phrase for opening in openings for phrase in self._by_opening.get(opening, ())]
        return sorted(phrases, key=lambda phrase: (-len(phrase[0]), -len(phrase[0][0].strip("*"))))


def _fits(pattern: str, word: str) -> bool:
    if pattern[0] == "*":
        return pattern[1:-1] in word if pattern[-1] == "*" else word.endswith(pattern[1:])
    return word.startswith(pattern[:-1]) if pattern[-1] == "*" else word == pattern
